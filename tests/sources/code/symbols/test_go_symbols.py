STORE = {
    "go.mod": "module example.com/shop/v2\n",
    "go-store/store.go": """\
        package store
        type Saver interface { Save(key string) error }
        type base struct{}
        func (b *base) Close() {}
        // Disk keeps things.
        type Disk struct { *base; Parts map[string][]*Disk }
        func Open() (*Disk, error) { return helper(), nil }
    """,
    "go-store/disk.go": """\
        package store
        func (d *Disk) Save(key string) error { return nil }
        func helper() *Disk { return &Disk{} }
    """,
}


def test_packages_embedding_and_interfaces(symbols):
    text = """\
        package main
        import ("os"; "example.com/shop/v2/go-store")
        func main() { disk, _ := store.Open(); disk.Close() }
        func each(d store.Disk) { for _, part := range d.Parts["a"] { part.Save("") } }
        func through(s store.Saver) { s.Save("") }
        func outside() { f, _ := os.Open(""); f.Close() }
    """
    found = symbols(STORE | {"main.go": text})
    store, disk = "go-store/store.go", "go-store/disk.go"
    assert found.targets("main.go::main") == [f"{store}::Open", f"{store}::base.Close"]
    assert found.targets("main.go::each") == [f"{disk}::Disk.Save"]
    assert found.targets("main.go::through") == [f"{store}::Saver.Save"]
    assert found.targets("main.go::outside") == []
    assert found.targets(f"{disk}::Disk.Save", "IMPLEMENTS") == [f"{store}::Saver.Save"]
    assert found.targets("main.go", "DEPENDS_ON") == [disk, store]
    assert found.node(f"{store}::Disk")["text"] == "Disk keeps things."


def test_files_of_one_package_depend_on_each_other_and_are_no_cycle(sandbox):
    for path, text in STORE.items():
        sandbox.write(path, text)
    links = "MATCH (:File {project: $project})-[link:DEPENDS_ON]->() RETURN link.kind AS kind"
    assert sandbox.rows(links) == [{"kind": "same_package"}] * 2
    assert "code_cycle" not in sandbox.cli("check").out
