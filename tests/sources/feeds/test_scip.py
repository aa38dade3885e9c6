import gzip
import tracemalloc

import pytest

from codex.sources.feeds.scip_names import name_of
from tests.sources.feeds.builders import FEEDS, Read, field, read, varint

DEFINITION, WRITE, READ, FORWARD = 1, 4, 8, 64


def symbol(descriptors, version="1.0"):
    return f"scip-python python shop {version} {descriptors}"


def as_binary(documents, root="file:///elsewhere"):
    def occurrence(name, roles, line):
        return field(2, field(1, varint(line) + b"\0\5") + field(2, name) + field(3, roles))

    parts = (field(1, p) + b"".join(occurrence(*o) for o in os) for p, os in documents.items())
    return field(1, field(3, root)) + b"".join(field(2, part) for part in parts)


def as_json(documents, path_key="relativePath", roles_key="symbolRoles"):
    def occurrence(name, roles, line):
        return {"range": [line, 0, 5], "symbol": name} | ({roles_key: roles} if roles else {})

    return {
        "documents": [
            {path_key: path, "occurrences": [occurrence(*each) for each in occurrences]}
            for path, occurrences in documents.items()
        ]
    }


@pytest.fixture(params=["binary", "gzip", "camel", "snake"])
def encode(request):
    return {
        "binary": as_binary,
        "gzip": lambda documents: gzip.compress(as_binary(documents)),
        "camel": as_json,
        "snake": lambda documents: as_json(documents, "relative_path", "symbol_roles"),
    }[request.param]


def cart(version="1.0"):
    names = ("cart/__init__:", "cart/Cart#", "cart/Cart#add().", "cart/Cart#add().(item)")
    module, kind, method, parameter = (symbol(name, version) for name in names)
    unused = symbol("cart/helper().", version)
    defined = (module, kind, method, parameter, unused)
    return {
        "cart.py": [(name, DEFINITION, line) for line, name in enumerate(defined)],
        "shop.py": [(module, READ, 0), (kind, 0, 1)],
        "till.py": [(parameter, READ, 7)],
    }


def test_a_write_is_a_dependency_and_any_other_use_a_reference(sandbox, encode):
    total = symbol("a/total.")
    documents = {
        "a.py": [(total, DEFINITION, 0), (total, READ, 1)],
        "writer.py": [(total, WRITE, 0), (total, READ, 1)],
        "header.h": [(total, FORWARD, 0)],
    }
    assert read(sandbox, encode(documents)).edges == {
        ("writer.py", "DEPENDS_ON", "a.py"),
        ("writer.py", "REFERENCES", "a.py"),
        ("header.h", "REFERENCES", "a.py"),
    }


def test_a_use_leads_to_every_definition_unless_its_own_file_has_one(sandbox, encode):
    name = symbol("m/open().")
    documents = {
        "user.py": [(name, READ, 0)],
        "posix.py": [(name, READ, 0), (name, DEFINITION, 4)],
        "nt.py": [(name, DEFINITION, 2)],
    }
    assert read(sandbox, encode(documents)).edges == {
        ("user.py", "REFERENCES", "posix.py"),
        ("user.py", "REFERENCES", "nt.py"),
    }


def test_local_and_undefined_symbols_and_outside_files_link_nothing(sandbox, encode):
    cached = symbol("cache/x.")
    documents = {
        "a.py": [("local 1", DEFINITION, 0), ("", DEFINITION, 0)],
        "b.py": [("local 1", READ, 0), ("", 0, 0), (symbol("os/sep."), READ, 0), (cached, 0, 0)],
        "../cache/x.py": [(cached, DEFINITION, 0)],
    }
    found = read(sandbox, encode(documents))
    assert (set(found.entities), found.links) == ({"file:a.py", "file:b.py"}, {})


def test_definitions_that_other_files_use_become_symbols(sandbox, encode):
    found = read(sandbox, encode(cart()))
    symbols = [each for each in found.entities.values() if each["type"] == "Symbol"]
    assert [(each["id"], each["name"], each["path"], each["line"]) for each in symbols] == [
        ("symbol:cart.py::Cart", "Cart", "cart.py", 2),
        ("symbol:cart.py::Cart.add", "Cart.add", "cart.py", 3),
    ]
    assert {key for key in found.links if key[1] != "REFERENCES"} == {
        ("file:cart.py", "DEFINES", "symbol:cart.py::Cart"),
        ("file:cart.py", "DEFINES", "symbol:cart.py::Cart.add"),
        ("file:shop.py", "USES", "symbol:cart.py::Cart"),
        ("file:till.py", "USES", "symbol:cart.py::Cart.add"),
    }


def test_a_release_changes_nothing(sandbox):
    assert read(sandbox, as_binary(cart("1.0"))).records == (
        read(sandbox, as_binary(cart("2.0"))).records
    )


@pytest.mark.parametrize(
    ("descriptors", "path", "dotted"),
    [
        ("`app.web`/Flask#run().", "app/web.py", "Flask.run"),
        ("src/`a.ts`/Shapes/Circle#`<constructor>`().", "src/a.ts", "Shapes.Circle.<constructor>"),
        ("src/`a.ts`/Box#[T]", "src/a.ts", "Box"),
        ("src/`a.ts`/", "src/a.ts", None),
        ("com/acme/List#add(+1).", "List.java", "List.add"),
        ("net/impl#[Socket][Read]read().", "net.rs", "Socket.read"),
        ("m/`odd `` name`.", "m.py", "odd ` name"),
        ("m/bare", "m.py", "bare"),
    ],
)
def test_names_leave_out_the_package_and_module(descriptors, path, dotted):
    name = name_of(f"scheme npm my  package 1.0 {descriptors}", f"file:{path}")
    assert (name and name.dotted) == dotted


@pytest.mark.parametrize("number", [8, 9])
def test_a_typed_range_gives_the_line_in_binary(sandbox, number):
    name = field(2, symbol("a/f()."))
    home = field(1, "a.py") + field(2, name + field(3, 1) + field(number, field(1, 41)))
    user = field(1, "b.py") + field(2, name)
    index = field(3, field(1, "external")) + field(2, user) + field(9, 1) + field(2, home)
    assert read(sandbox, index).entities["symbol:a.py::f"]["line"] == 42


@pytest.mark.parametrize(
    "place",
    [
        {"range": ["41", 0.0, 5]},
        {"singleLineRange": {"line": 41}},
        {"multi_line_range": {"start_line": 41, "end_line": 50}},
        {"TypedRange": {"SingleLineRange": {"line": 41}}},
    ],
)
def test_a_typed_range_and_a_named_role_are_read_in_json(sandbox, place):
    name = {"symbol": symbol("a/f().")}
    documents = [
        {"relativePath": "a.py", "occurrences": [name | place | {"symbolRoles": "Definition"}]},
        {"relativePath": "b.py", "occurrences": [name]},
    ]
    assert read(sandbox, {"documents": documents}).entities["symbol:a.py::f"]["line"] == 42


@pytest.mark.parametrize("size", [ord("{"), ord("["), ord(" "), ord("\n")])
def test_binary_that_opens_like_json_is_still_binary(sandbox, size):
    index = as_binary(cart(), root="/" * (size - 2))
    assert index[:2] == b"\n" + bytes([size])
    assert len(read(sandbox, index).edges) == 2


def test_an_index_made_in_a_sub_project_finds_its_prefix(sandbox):
    found = read(sandbox, as_binary(cart(), root=(sandbox.root / "my app").as_uri()))
    assert "symbol:my app/cart.py::Cart" in found.entities


def test_the_settings_give_each_index_its_prefix(sandbox):
    sandbox.write("codex.toml", '[feeds.prefix]\n"web-*" = "packages/web/"')
    sandbox.write(f"{FEEDS}/web-1.scip", as_binary(cart()))
    sandbox.write(f"{FEEDS}/other.scip", as_binary(cart()))
    assert {"file:packages/web/cart.py", "file:cart.py"} <= set(Read(sandbox).entities)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_binary({}), "has no documents"),
        ({"metadata": {"toolInfo": {"name": "scip-python"}}}, "has no documents"),
        (as_binary(cart())[:-3], "cut off in the part that starts at byte"),
        (as_binary({}) + field(2, b"\xff\xff"), "invalid SCIP at byte 21"),
        (as_binary({}) + b"\x12" + varint(2**40), "larger than the limit of 64 MiB"),
        ({"documents": [{"relativePath": "a", "occurrences": 3}]}, "$.documents[0]: `occurrences`"),
    ],
    ids=["no documents", "none in JSON", "cut", "damaged", "huge", "wrong type"],
)
def test_a_bad_index_is_refused_with_the_cause(sandbox, content, cause):
    assert cause in read(sandbox, content).fault


def test_definitions_that_no_other_file_uses_are_not_kept_in_memory(sandbox):
    def peak(definitions):
        documents = {
            f"m{file}.py": [(symbol(f"m{file}/f{n}()."), DEFINITION, n) for n in range(definitions)]
            for file in range(100)
        }
        sandbox.write(f"{FEEDS}/feed", as_binary(documents))
        tracemalloc.start()
        try:
            assert len(Read(sandbox).entities) == 100
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # Imports count too.
    assert peak(200) < peak(1) + 2**21
