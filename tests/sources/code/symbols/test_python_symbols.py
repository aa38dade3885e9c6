from codex.sources.code.symbols.outline import outline

SHOP = '''\
    class Item:
        def price(self): ...
    class Other:
        def price(self): ...
    class Cart:
        """Holds items."""
        def __init__(self):
            self.latest = Item()
        @property
        def items(self) -> "list[Item]": ...
        def again(self):
            return self
    def load() -> Cart | None: ...
'''


def test_a_definition_has_its_range_and_a_use_its_lines(symbols):
    found = symbols({"shop.py": SHOP, "m.py": "from shop import Cart\ndef f(c: Cart):\n  Cart()"})
    cart = found.node("shop.py::Cart")
    assert [cart[key] for key in ("kind", "line", "end_line")] == ["type", 5, 12]
    assert (cart["text"], found.node("shop.py::Cart.again")["name"]) == (
        "Holds items.",
        "Cart.again",
    )
    assert "shop.py::load" in found.targets("shop.py", "DEFINES")
    assert found.links("m.py", "USES")["shop.py::Cart"]["evidence"] == [
        "m.py:1",
        "m.py:2",
        "m.py:3",
    ]
    assert found.links("m.py::f", "REFERENCES")["shop.py::Cart"]["evidence"] == ["m.py:2"]
    assert found.links("m.py::f", "CALLS")["shop.py::Cart"]["evidence"] == ["m.py:3"]


def test_receivers_are_typed_by_annotations_fields_returns_and_tests(symbols):
    text = """\
        import shop
        def field(): shop.load().again().latest.price()
        def loop(cart: shop.Cart): [item.price() for item in cart.items]
        def narrowed(thing):
            if isinstance(thing, shop.Other):
                thing.price()
        def unknown(thing): thing.price()
        def shadowed(shop): shop.load()
    """
    found = symbols({"shop.py": SHOP, "m.py": text})
    assert found.targets("m.py::field") == [
        "shop.py::Cart.again",
        "shop.py::Item.price",
        "shop.py::load",
    ]
    assert found.targets("m.py::loop") == ["shop.py::Item.price"]
    assert found.targets("m.py::narrowed") == ["shop.py::Other.price"]
    assert found.targets("m.py::unknown") == found.targets("m.py::shadowed") == []
    assert found.node("m.py::unknown")["unbound"] == ["price"]


def test_names_follow_wildcards_aliases_and_folders_with_no_init(symbols):
    found = symbols(
        {
            "pkg/__init__.py": "from .a import *\nfrom .b import *\nfrom .b import g as h",
            "pkg/a.py": "__all__ = ['f']\ndef f(): ...\ndef g(): ...\nfrom pkg import *",
            "pkg/b.py": "def g(): ...",
            "loose/tool.py": "def run(): ...",
            "m.py": "import pkg.a\nfrom loose import tool\npkg.f(); pkg.g(); pkg.no(); tool.run()",
            "n.py": "def later():\n  from pkg import h\n  h()",
        }
    )
    assert found.targets("m.py") == ["loose/tool.py::run", "pkg/a.py::f", "pkg/b.py::g"]
    assert found.targets("n.py::later") == ["pkg/b.py::g"]


def test_methods_resolve_in_pythons_order_and_overrides_are_linked(symbols):
    text = """\
        def run(): ...
        class Base:
            def run(self): ...
        class Left(Base): ...
        class Right(Base):
            def run(self): super().run(); run()
        class Both(Left, Right): ...
        class Loop(Loop): ...
        Both().run(); Loop().run()
    """
    found = symbols({"m.py": text})
    assert found.targets("m.py") == ["m.py::Both", "m.py::Loop", "m.py::Right.run"]
    assert found.targets("m.py::Right.run") == ["m.py::Base.run", "m.py::run"]
    assert found.targets("m.py::Right.run", "IMPLEMENTS") == ["m.py::Base.run"]
    assert found.targets("m.py::Both", "IMPLEMENTS") == ["m.py::Left", "m.py::Right"]


def test_a_file_in_mid_edit_gives_what_parses(symbols):
    text = "from a import f\ndef good():\n  f()\n\ndef half(:\n  x = = 1\n\ndef after():\n  f()\n"
    found = symbols({"a.py": "def f(): ...", "m.py": text})
    assert found.targets("m.py::good") == found.targets("m.py::after") == ["a.py::f"]


def test_an_outline_has_signatures_and_the_arguments_of_calls():
    found = outline("class A:\n  @cached\n  def f(self, a, b=1, *, c): g(1, x=2)", "m.py")
    method, call = found.definitions[1], found.uses[-1]
    assert (method.dotted, method.first_line, method.line, method.required) == (
        "A.f",
        2,
        3,
        ("a", "c"),
    )
    assert (call.name, call.within, call.arguments, call.keywords) == ("g", method, 1, ("x",))
    assert outline("", "notes.md") is None
