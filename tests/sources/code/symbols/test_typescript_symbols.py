SHAPES = """\
    export interface Shape { area(): number }
    /** A round one. */
    export class Circle implements Shape {
      constructor(public inner: Circle) {}
      area() { return 1 }
    }
    export namespace Circle { export const UNIT = 1 }
    export class Box<T> { open(): T {} }
    export const isCircle = (it: unknown): it is Circle => true
    export default function draw(): Promise<Shape[]> {}
"""


def test_types_flow_through_re_exports_generics_guards_and_callbacks(symbols):
    text = """\
        import { Round, Box, isCircle, draw } from './index.js'
        function generic(box: Box<Round>) { box.open().inner.area() }
        function guarded(it: unknown) { if (!isCircle(it)) return; it.area() }
        async function each() { (await draw()).map(shape => shape.area()) }
        function visit(see: (shape: Round) => void) {}
        function callback() { visit(shape => shape.area()) }
        function hidden(draw) { draw() }
    """
    index = "export * from './a'; export { Circle as Round, default as draw } from './a'"
    found = symbols({"a.ts": SHAPES, "index.ts": index, "m.ts": text})
    assert found.targets("m.ts::generic") == ["a.ts::Box.open", "a.ts::Circle.area"]
    assert found.targets("m.ts::guarded") == ["a.ts::Circle.area", "a.ts::isCircle"]
    assert found.targets("m.ts::each") == ["a.ts::Shape.area", "a.ts::draw"]
    assert found.targets("m.ts::callback") == ["a.ts::Circle.area", "m.ts::visit"]
    assert found.targets("m.ts::hidden") == []
    assert found.targets("a.ts::Circle.area", "IMPLEMENTS") == ["a.ts::Shape.area"]
    circle = found.node("a.ts::Circle")
    assert (circle["kind"], circle["end_line"], circle["text"]) == ("type", 6, "A round one.")
    assert found.node("a.ts::Circle.<constructor>")["line"] == 4


def test_commonjs_and_prototypes(symbols):
    found = symbols(
        {
            "old.js": "function Old() {}\nOld.prototype.go = function () {}\nmodule.exports = Old",
            "some.js": "function one() {}\nmodule.exports = { one, two() {} }",
            "more.js": "exports.three = () => {}",
            "m.js": """\
                const Old = require('./old'), { one } = require('./some')
                const more = require('./more')
                new Old().go(); one(); require('./some').two(); more.three()
            """,
        }
    )
    expected = ["more.js::three", "old.js::Old", "old.js::Old.go", "some.js::one", "some.js::two"]
    assert found.targets("m.js") == expected


def test_markup_and_the_scripts_of_components_use_symbols(symbols):
    found = symbols(
        {
            "ui.tsx": "export const Button = () => <b />\nexport const api = { get() {} }",
            "page.tsx": "import * as ui from './ui'\nexport default () => <ui.Button />",
            "App.vue": "<p>\n</p>\n<script>\nimport { api } from './ui'\napi.get()\n</script>",
        }
    )
    assert found.targets("page.tsx::default") == ["ui.tsx::Button"]
    assert found.links("App.vue", "CALLS")["ui.tsx::api.get"]["evidence"] == ["App.vue:5"]


def test_calls_are_read_however_deeply_they_nest(symbols):
    depth = 3000
    text = "function f() {}\nfunction last() {}\n" + "f(\n" * depth + "last()" + ")" * depth
    links = symbols({"m.js": text}).links("m.js", "CALLS")
    assert len(links["m.js::f"]["evidence"]) == depth
    assert links["m.js::last"]["evidence"] == [f"m.js:{depth + 3}"]
