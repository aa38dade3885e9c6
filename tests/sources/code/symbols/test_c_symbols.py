import pytest

from codex.sources.code.symbols.outline import outline

LIST = {
    "include/shop/list.h": """\
        #define API extern
        #ifdef __cplusplus
        extern "C" {
        #endif
        typedef struct list list;
        typedef struct { int size; } options;
        API list *(list_new) (const options *given);
        API void list_free(list *doomed) NONNULL(1);
        #define LIST_DROP(each) /* and forget it */ \\
            (list_free(each), each = 0)
        #ifdef __cplusplus
        }
        #endif
    """,
    "src/list.c": """\
        #include <shop/list.h>
        struct list { list *next; };
        static void check(void) {}
        /* Makes one. */
        API list *list_new(const options *given) { check(); return 0; }
        API void list_free(list *doomed) {}
    """,
}


def test_a_call_reaches_the_body_and_a_static_stays_in_its_file(symbols):
    main = """\
        #include <string.h>
        #include "shop/list.h"
        int main(void) { list *made = list_new(0); check(); LIST_DROP(made); }
        void shadowed(void (*list_free)(int)) { list_free(1); }
    """
    found = symbols(LIST | {"app/main.c": main, "compat/string.h": "#define check() 0\n"})
    header = "include/shop/list.h"
    assert found.targets("app/main.c::main") == [f"{header}::LIST_DROP", "src/list.c::list_new"]
    assert found.targets("app/main.c::main", "REFERENCES") == ["src/list.c::list"]
    assert found.targets("app/main.c::shadowed") == []
    assert found.targets(f"{header}::LIST_DROP") == ["src/list.c::list_free"]
    assert found.targets("app/main.c", "DEPENDS_ON") == [header, "src/list.c"]
    assert found.targets(header, "DEFINES") == [
        f"{header}::{name}" for name in ("API", "LIST_DROP", "options")
    ]
    assert found.node("src/list.c::list_new")["text"] == "Makes one."


def test_namesakes_go_by_the_nearest_folder_and_each_platform_is_used(symbols):
    found = symbols(
        {
            "lib/os.h": "void nap(void);\n",
            "lib/unix/os.c": "void nap(void) {}\n",
            "lib/win/os.c": "void nap(void) {}\n",
            "one/usage.c": "void usage(void) {}\n",
            "two/usage.c": "void usage(void) {}\n",
            "one/main.c": '#include "../lib/os.h"\nint main() { nap(); usage(); }\n',
        }
    )
    expected = ["lib/unix/os.c::nap", "lib/win/os.c::nap", "one/usage.c::usage"]
    assert found.targets("one/main.c::main") == expected


def test_only_includes_can_make_a_cycle(symbols):
    found = symbols(
        {
            "a.h": '#include "b.h"\nvoid a(void);\n',
            "b.h": "void b(void);\n",
            "a.c": '#include "a.h"\nvoid a(void) { b(); }\n',
            "b.c": '#include "a.h"\nvoid b(void) { a(); }\n',
        }
    )
    kinds = {path: each.get("kind") for path, each in found.links("a.c", "DEPENDS_ON").items()}
    assert kinds == {"a.h": None, "b.c": "same_package"}


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        ("a.c", "PUBLIC(node *) parse(char *s) { }", ["parse"]),
        ("a.c", "static inline_always fast_t WINAPI run(void) { }", ["run"]),
        ("a.c", "UNUSED(static int spare(int a)) { }", ["spare"]),
        ("a.c", "REGISTER(a, b)\nint after(void) { }", ["after"]),
        ("a.c", "#define A \r\n#define B /* none */\nint f() {}", ["A", "B", "f"]),
        ("a.c", "int EXPORT shut OF((int a));\nsize_t static n(void) {}", ["shut", "n"]),
        ("a.cc", "struct URL { URL(int a) : b(a) {} };\nA::~A() {}", ["URL", "URL.URL", "A.~A"]),
        ("a.c", "int old(a, b) int a; FILE *b; { }", ["old"]),
        ("a.c", "#if 0\nit's {\n#else\nvoid live() {}\n#endif\n", ["live"]),
        ("a.c", "#if A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\n}\nvoid g() {}", ["f", "g"]),
        ("a.h", "class EXPORT A final : B { Q_OBJECT\npublic slots: void f(); };", ["A", "A.f"]),
        ("a.h", "class A { int n GUARDED_BY(m); void f() const LOCKS(m) {} };", ["A", "A.f"]),
        ("a.cc", "BEGIN_NS\ntemplate <class T, IF(a<T>)> API T f() {}\nEND_NS", ["f"]),
        (
            "a.cc",
            "struct A { API ~A(); API operator int() NOTE; };",
            ["A", "A.~A", "A.operator int"],
        ),
        ("a.cc", "TEST_F(Suite, Works) { }", ["TEST_F_Suite_Works"]),
    ],
)
def test_macros_do_not_hide_definitions(path, text, names):
    assert [each.dotted for each in outline(text, path).definitions] == names


def test_required_parameters():
    text = "void a(void) {}\nvoid b(int x, char *y = 0, ...) {}\n"
    assert [each.required for each in outline(text, "a.cc").definitions] == [(), ("x",)]


STORE = {
    "store.h": """\
        namespace shop {
        struct Item { void Weigh(); int size() const { return 1; } };
        class Store { public: virtual void Put(Item item, int count = 1) = 0; };
        class EXPORT Disk : public Store {
         public:
          explicit Disk(int size);
          void Put(Item item, int count = 1) override;
          std::vector<std::unique_ptr<Item>> items;
        };
        template <class T> class Handle { public: T* operator->() const; };
        }
    """,
    "store.cc": """\
        #include "store.h"
        namespace shop { void Item::Weigh() {} Disk::Disk(int size) {} }
        using namespace shop;
        void Disk::Put(Item item, int count) { items[0]->Weigh(); }
    """,
}


def test_members_through_namespaces_templates_and_smart_pointers(symbols):
    text = """\
        #include "store.h"
        namespace s = shop;
        void direct(int n) { s::Disk disk(n); disk.Put({}); }
        void through(shop::Store& store) { store.Put({}, 2); }
        void each(shop::Disk* disk) { for (auto& item : disk->items) item->Weigh(); }
        void handled(shop::Handle<shop::Item> item) { item->Weigh(); }
        void library(std::vector<shop::Item>* items, Other other) { items->size(); other.Put(); }
    """
    found = symbols(STORE | {"main.cc": text})
    weigh = ["store.cc::Item.Weigh"]
    built = ["store.cc::Disk.Disk", "store.cc::Disk.Put", "store.h::Disk"]
    assert found.targets("main.cc::direct") == built
    assert found.targets("main.cc::through") == ["store.h::Store.Put"]
    assert found.targets("main.cc::each") == found.targets("main.cc::handled") == weigh
    assert found.targets("main.cc::library") == []
    assert found.targets("store.cc::Disk.Put") == weigh
    assert found.targets("store.cc::Disk.Put", "IMPLEMENTS") == ["store.h::Store.Put"]
