"""Imports in the layouts and syntax of ordinary projects. The first file is the importer."""

import json

import pytest


def targets(infer, files, *empty):
    found = infer(files, *empty)
    assert found.notices == ()
    return sorted(found.links(next(iter(files))))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", "[tool.setuptools.packages.find]\nwhere = ['code']"),
        ("pyproject.toml", "[tool.setuptools]\npackage-dir = {'' = 'code'}"),
        ("pyproject.toml", "[tool.setuptools]\npackage-dir = {kit = 'code/kit'}"),
        ("pyproject.toml", "[tool.poetry]\npackages = [{include = 'kit', from = 'code'}]"),
        ("pyproject.toml", "[tool.hatch.build.targets.wheel]\npackages = ['code/kit']"),
        ("pyproject.toml", "[tool.maturin]\npython-source = 'code'"),
        ("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = ['.', 'code']"),
        ("setup.cfg", "[options]\npackage_dir =\n  =code"),
        ("pytest.ini", "[pytest]\npythonpath = . code"),
        ("setup.py", "setup(name=NAME, packages=find_packages('code'))"),
    ],
)
def test_a_declared_source_folder_is_searched(infer, name, text):
    files = {"tests/t.py": "import kit.a", name: text}
    assert targets(infer, files, "code/kit/a.py") == ["code/kit/a.py"]


def test_absolute_imports_count_beside_relative_ones(infer):
    files = {"srv/app/web/m.py": "from . import a\nfrom app import b\nimport redis"}
    others = ("srv/app/b.py", "srv/app/web/a.py", "srv/app/redis.py", "srv/app/web/redis.py")
    assert targets(infer, files, *others) == list(others[:2])


@pytest.mark.parametrize(
    ("files", "is_ours"),
    [
        ({"kit/io/m.py": "import boto", "kit/__init__.py": ""}, False),
        ({"kit/io/m.py": "import boto", "requirements.txt": "Boto>=2"}, False),
        ({"kit/io/m.py": "import boto"}, True),
        ({"kit/io/test_m.py": "import boto", "kit/__init__.py": ""}, True),
        ({"kit/io/m.py": "import boto\nif __name__ == '__main__': 1", "kit/__init__.py": ""}, True),
    ],
)
def test_a_neighbour_hides_a_library_only_where_it_could(infer, files, is_ours):
    assert targets(infer, files, "kit/io/boto.py") == ["kit/io/boto.py"] * is_ours


def test_other_projects_give_namespace_packages_and_required_modules(infer):
    files = {
        "a/ns/a/m.py": "from ns.b import x\nimport single, loose, redis",
        "a/pyproject.toml": "[project]\ndependencies = ['The-C', 'redis']",
        "b/pyproject.toml": "[project]\nname = 'b'",
        "c/setup.cfg": "[metadata]\nname = the_c",
    }
    others = ("b/ns/b/x.py", "c/single.py", "b/loose.py", "b/redis/__init__.py")
    assert targets(infer, files, *others) == list(others[:2])


@pytest.mark.parametrize(
    "text",
    [
        "lazy from a import b",
        "import a\nx = [*y for y in z]\nw = {**y for y in z}",
        "import a\nx = t'{a}'\ntry: pass\nexcept A, B: pass",
    ],
)
def test_newer_python_is_read(infer, text):
    assert targets(infer, {"m.py": text}, "a.py") == ["a.py"]


def test_a_notebook_gives_the_imports_of_its_python_cells(infer):
    cells = [
        ("markdown", ["import b"]),
        ("code", ["%%bash\n", "import b"]),
        ("code", ["%load_ext x\n", "!pip install b\n", "len?\n", "import a"]),
    ]
    cells = [{"cell_type": kind, "source": source} for kind, source in cells]
    text = json.dumps({"cells": cells}, indent=1)
    links = infer({"n/m.ipynb": text}, "n/a.py", "n/b.py").links("n/m.ipynb")
    line = text[: text.index("import a")].count("\n") + 1
    assert {path: each["evidence"] for path, each in links.items()} == {
        "n/a.py": [f"n/m.ipynb:{line}"]
    }
    assert "bad.ipynb:1: is not a valid notebook" in infer({"bad.ipynb": "{"}).notices[0]


def test_a_script_is_read_by_its_first_line(infer):
    files = {
        "bin/p": "#!/usr/bin/env -S uv run\nimport a",
        "bin/n": "#!/usr/bin/node\nrequire('../a')",
        "bin/s": "#!/bin/sh\nimport a",
    }
    found = infer(files, "a.py", "a.js")
    assert [list(found.links(path)) for path in files] == [["a.py"], ["a.js"], []]
    assert found.file("bin/p")["language"] == "python"


@pytest.mark.parametrize(
    ("specifier", "name", "config", "target"),
    [
        ("$lib/a", "svelte.config.js", "", "src/lib/a.ts"),
        ("$ui/a", "svelte.config.js", "x = {kit: {alias: {'$ui/*': 'ui/*'}}}", "ui/a.ts"),
        ("~/a", "nuxt.config.ts", "", "a.ts"),
        ("@/a", "package.json", {"dependencies": {"nuxt": "4"}}, "app/a.ts"),
        ("~/a", "nuxt.config.ts", "f({srcDir: 'client/'})", "client/a.ts"),
        ("@/a", "vite.config.ts", "f({alias: {'@': resolve(__dirname, 'ui')}})", "ui/a.ts"),
        ("@site/a", "package.json", {"dependencies": {"@docusaurus/core": "3"}}, "a.ts"),
        ("./dist/a.js", "package.json", {}, "src/a.ts"),
        ("own/x", "package.json", {"dependencies": {"own": "file:./ui"}}, "ui/x.js"),
    ],
)
def test_a_projects_own_names_lead_to_its_files(infer, specifier, name, config, target):
    assert targets(infer, {"m.ts": f"import '{specifier}'", name: config}, target) == [target]


@pytest.mark.parametrize(
    ("root", "version", "expected"),
    [
        ({"package.json": {"workspaces": ["libs/*"]}}, "^1.0.0", ["libs/ui/code/a.ts"]),
        ({"pnpm-workspace.yaml": "packages: ['libs/**']"}, "workspace:*", ["libs/ui/code/a.ts"]),
        ({"package.json": {"workspaces": ["libs/*"]}}, "^4.0.0", []),
        ({"package.json": {"workspaces": ["apps/*"]}}, "*", []),
        ({}, "^1.0.0", []),
    ],
)
def test_a_package_is_ours_when_the_package_manager_links_it(infer, root, version, expected):
    files = {
        "web/m.ts": "import 'ui/target/a'",
        "web/package.json": {"dependencies": {"ui": version}},
        "libs/ui/package.json": {"name": "ui", "version": "1.2.0"},
        "libs/ui/tsconfig.json": {"compilerOptions": {"outDir": "target", "rootDir": "code"}},
        "libs/ui/fixtures/package.json": {"name": "ui"},
    }
    assert targets(infer, files | root, "libs/ui/code/a.ts") == expected


def test_declarations_do_not_hide_the_code(infer):
    files = {"m.ts": "import './a'\nimport type B from './b'\nimport './c'"}
    files["c/package.json"] = {"types": "types.d.ts", "main": "run.js"}
    found = infer(files, "a.js", "a.d.ts", "b.js", "b.d.ts", "c/types.d.ts", "c/run.js")
    links = found.links("m.ts")
    assert sorted(path for path in links if not links[path].get("type_only")) == [
        "a.js",
        "c/run.js",
    ]
    assert len(links) == 5


def test_every_platforms_version_is_imported(infer):
    files = {"m.ts": "import './a'", "package.json": {"dependencies": {"react-native": "1"}}}
    variants = ["a.android.tsx", "a.ios.tsx"]
    assert targets(infer, files, *variants) == variants


def test_the_referenced_config_that_includes_a_file_gives_its_aliases(infer):
    files = {"b/m.ts": "import '@/x'"}
    files["tsconfig.json"] = {"files": [], "references": [{"path": f"./{n}.json"} for n in "ab"]}
    for name in "ab":
        options = {"paths": {"@/*": [f"./{name}/*"]}}
        files[f"{name}.json"] = {"include": [f"./{name}/**/*.ts"], "compilerOptions": options}
    assert targets(infer, files, "a/x.ts", "b/x.ts") == ["b/x.ts"]


@pytest.mark.parametrize(
    ("name", "text", "type_only"),
    [
        ("m.ts", "export * from './a' with { type: 'x' }", False),
        ("m.ts", "export {\n b\n} from './a' assert { type: 'x' };\n// import './b'", False),
        ("m.ts", "import defer * as a from './a'", False),
        ("m.ts", "import A, { B as C } from './a'\nlet a: A<C>", True),
        ("m.ts", "import { A } from './a'\nlet a: A = new A()", False),
        ("m.ts", "import { A } from './a'\nlet a: A; export { A }", False),
        ("m.ts", "import { A } from './a'\n@D() class B { constructor(a: A) {} }", False),
        ("m.ts", "type X = import('./a').Y", True),
        ("m.ts", "export type X = import('./a').Y<string>[];", True),
        ("m.ts", "f<typeof import('./a')>();", True),
        ("m.ts", "/// <reference path='a.ts' />", True),
        ("m.js", "/** @import * as a from './a' */", True),
        ("m.js", "/** @type {Array<import('./a').A>} */", True),
        ("m.tsx", "import './a'\nconst p = () => (<p>Q&A & more ({n})</p>)", False),
        ("m.jsx", "import './a'\nconst p = (<a href='?a=1&b=2'>R & D ({n})</a>)", False),
        ("m.astro", "---\nimport './a'\n---\n<p>import './b'</p>", False),
        ("m.astro", "<p/><script>import './a'</script>", False),
        ("m.vue", "<!--\n<script>import './b'</script>\n-->\n<script src='./a.ts' />", False),
        ("m.svelte", "{#await import('./a') then a}{/await}", False),
    ],
)
def test_less_common_forms_of_import_are_found(infer, name, text, type_only):
    found = infer({name: text}, "a.ts", "b.ts")
    kinds = {path: each.get("type_only", False) for path, each in found.links(name).items()}
    assert (kinds, found.notices) == ({"a.ts": type_only}, ())


@pytest.mark.parametrize("name", ["pyproject.toml", "Cargo.toml", "setup.cfg"])
def test_an_invalid_manifest_is_named_with_its_line(sandbox, name):
    sandbox.write(name, "[project]\nname = 'a'\n[tool\n")
    _, unreadable, [notice] = sandbox.records()
    assert not unreadable
    assert notice.startswith(f"{name}:3: is invalid")
