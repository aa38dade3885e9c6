import pytest


@pytest.mark.parametrize(
    ("statement", "type_only"),
    [
        ("import a from './a'", False),
        ("import './a'", False),
        ("import {} from './a'", False),
        ("import { type A, b } from './a'", False),
        ("import b, { type A } from './a'", False),
        ("import { type } from './a'", False),
        ("import a = require('./a')", False),
        ("export * as a from './a'", False),
        ("export {\n a,\n} from './a'", False),
        ("const a = require(`./a`)", False),
        ("const a = <T>(await import(/* chunk */ './a'))", False),
        ("import a from './a'\ninterface Box<in out T> {}", False),
        ("import type A from './a'", True),
        ("import { type A, type B } from './a'", True),
        ("export type { A } from './a'", True),
        ("export { type A } from './a'", True),
        ("export type * from './a'", True),
        ("let a: import('./a').A", True),
        ("declare module './a' { interface A {} }", True),
    ],
)
def test_each_form_of_import_is_found(infer, statement, type_only):
    found = infer({"m.ts": statement}, "a.ts")
    assert found.links("m.ts")["a.ts"].get("type_only", False) is type_only
    assert found.notices == ()


def test_text_that_only_looks_like_an_import_is_none(infer):
    text = """
        // import a from './a'
        const s = "require('./a')", t = `import('./a')`, u = import(`./a${x}`), v = load('./a');
        import b from 'a';
        const page = <p>import a from './a'</p>;
    """
    assert infer({"m.jsx": text}, "a.js").links("m.jsx") == {}


@pytest.mark.parametrize(
    ("importer", "specifier", "files"),
    [
        ("m.ts", "./a.js", ["a.ts", "a.js"]),
        ("m.js", "./a.js", ["a.js", "a.ts"]),
        ("m.ts", "./a.mjs", ["a.mts"]),
        ("m.ts", "./a", ["a.tsx", "a/index.ts"]),
        ("m.ts", "./a/", ["a/index.ts", "a.ts"]),
        ("m.ts", "./a.service", ["a.service.ts"]),
        ("a/m.ts", "..", ["index.ts"]),
        ("m.js", "./data", ["data.json"]),
        ("m.ts", "./a.css?inline", ["a.css"]),
    ],
)
def test_a_relative_import_leads_to_the_first_file(infer, importer, specifier, files):
    assert list(infer({importer: f"import '{specifier}'"}, *files).links(importer)) == files[:1]


def test_paths_and_base_url_are_inherited_from_where_they_are_written(infer):
    files = {
        "config/base.json": """{ // comments and trailing commas are allowed
            "compilerOptions": {"baseUrl": "../lib", "paths": {
                "@/*": ["none/*", "all/*"], "@/ui/*": ["ui/*"], "one": ["single.ts"],
            }}}""",
        "web/tsconfig.json": {"extends": ["./tsconfig.json", "../config/base"]},
        "web/m.ts": "import '@/a'; import '@/ui/b'; import 'one'; import 'plain'; import 'react'",
        "elsewhere.ts": "import 'plain'",
    }
    expected = ["lib/all/a.ts", "lib/plain.ts", "lib/single.ts", "lib/ui/b.ts"]
    found = infer(files, *expected, "lib/all/ui/b.ts")
    assert list(found.links("web/m.ts")) == expected
    assert "`paths` of web/tsconfig.json" in found.links("web/m.ts")["lib/ui/b.ts"]["rationale"]
    assert found.links("elsewhere.ts") == {}


def test_a_referenced_config_beside_the_main_one_gives_aliases(infer):
    files = {
        "tsconfig.json": {"files": [], "references": [{"path": "./tsconfig.app.json"}]},
        "tsconfig.app.json": {"compilerOptions": {"paths": {"@/*": ["./src/*"]}}},
        "src/App.vue": '<template/>\n<script setup lang="ts">\nimport a from "@/a"\n</script>',
    }
    links = infer(files, "src/a.ts").links("src/App.vue")
    assert links["src/a.ts"]["evidence"] == ["src/App.vue:3"]


def test_a_package_of_the_workspace_leads_to_its_source(infer):
    files = {
        "ui/package.json": {"name": "@acme/ui", "exports": {"./*": {"import": "./dist/*.js"}}},
        "core/package.json": {"name": "core", "main": "dist/main.js"},
        "app/package.json": {"imports": {"#db": "./db.js"}},
        "app/m.ts": "import '@acme/ui/button'; import 'core'; import '#db'",
    }
    expected = ["app/db.js", "core/src/main.ts", "ui/src/button.tsx"]
    assert list(infer(files, *expected).links("app/m.ts")) == expected


@pytest.mark.parametrize(
    "config",
    ["", "[]", '{"extends": 1, "references": [2], "compilerOptions": {"paths": {"a": 3}}}'],
)
def test_a_config_of_the_wrong_shape_gives_no_aliases(infer, config):
    found = infer({"tsconfig.json": config, "m.ts": "import 'a'; import './b'"}, "a.ts", "b.ts")
    assert list(found.links("m.ts")) == ["b.ts"]


def test_a_config_that_is_not_json_is_named_with_its_line(infer):
    (notice,) = infer({"tsconfig.json": '{\n"compilerOptions": }'}).notices
    assert notice.startswith("tsconfig.json:2: is not valid JSON")


def test_a_jsdoc_link_to_a_symbol_is_not_a_path(infer):
    text = "/** {@link map} {@link Response.json} {@link guide/terms} {@link ./a.ts a} */"
    found = infer({"m.ts": text}, "a.ts", "map.md")
    assert (list(found.links("m.ts")), found.broken("m.ts")) == (["a.ts"], [])
