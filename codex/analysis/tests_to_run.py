"""The test files among what a change reaches, and those that a runner connects to it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from codex.analysis.changed_definitions import texts_at
from codex.database.reader import Reader
from codex.model.ids import file_id
from codex.settings import Settings
from codex.sources.code.languages import ASSET_EXTENSIONS, extension_of, language_of
from codex.sources.code.mentions import ancestors, parent
from codex.sources.code.symbols.facts import symbol_id
from codex.sources.code.symbols.outline import outline

_JS = ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
_SET_UP = {
    re.compile(names): extensions
    for names, extensions in {
        r"pyproject\.toml|setup\.(?:cfg|py)|(?:tox|\.?pytest)\.(?:ini|toml)|.*requirements.*\.txt"
        r"|(?:uv|poetry|pdm)\.lock|Pipfile.*": ("py",),
        r"package(?:-lock)?\.json|yarn\.lock|bun\.lockb?|pnpm-.*\.yaml|tsconfig.*\.json"
        r"|\.(?:babel|mocha|swc)rc.*|(?:babel|jest|karma|playwright|vite|vitest)\.(?:conf|setup|"
        r"workspace).*|(?i:(?:global|tests?|jest|vitest)[._-]?setup|setup[._-]?tests?)\.\w+": _JS,
        r"go\.(?:mod|sum|work)": ("go",),
        r"Cargo\.(?:toml|lock)|build\.rs|rust-toolchain.*": ("rs",),
        r"pom\.xml|.*\.gradle(?:\.kts)?|gradle\.properties": ("java", "kt"),
        r"CMakeLists\.txt|.*\.cmake|meson\.build|[Mm]akefile": ("c", "cc", "cpp", "cxx"),
    }.items()
}
"""The files that configure a build or a runner, each with the extensions of its tests."""

_TEST_FOLDER = re.compile(r"(?:\A|/)(?:tests?|spec|testdata|__\w+__|fixtures)/")
_NO_DATA = re.compile(r"\A[^/]*\Z|(?:\A|/)(?:\.|docs?/)")
_JS_SET_UP = re.compile(r"(?:(.*)/)?(?:tests?|__tests__)/setup\.[cm]?[jt]sx?")
_RUST_TEST = re.compile(r"#\[(?:\w+::)*(?:rs)?test(?:_case)?\b")
_RUST_PROGRAM = re.compile(r"(?:(.*)/)?src/(?:main|bin/.*)\.rs")
_FIXTURE = re.compile(r"^\s*@[\w.]*fixture\b", re.MULTILINE)
_FIXTURE_NAME = re.compile(r"""\bname\s*=\s*["'](\w+)""")
_WORD = re.compile(r"\w+")


class _Fixture(NamedTuple):
    symbol: str
    file: str
    name: str
    folder: str
    is_automatic: bool
    """Whether it runs without being asked for, as a hook does too."""
    words: frozenset[str]


def tests_to_run(
    reader: Reader,
    settings: Settings,
    starts: Mapping[str, str],
    touched: Iterable[str],
    changed: Collection[str],
) -> list[str]:
    """`touched` are the starts and all that they reach, and `changed` those that do as a whole."""
    files = {row["path"]: row["is_test"] for row in reader.rows("symbols/test_files")}
    tests = [path for path in files if files[path]]
    rust = [path for path in files if path.endswith(".rs") and not files[path]]
    paths = _paths(changed)
    # A file in which only a comment changed holds no changed definition.
    paths |= _paths(each for each in touched if starts.get(each) != "part")
    edited = _paths(each for each in starts if each in changed and each.startswith("file:"))
    # Rust keeps unit tests beside the code, so only its text tells.
    read = rust if any(map(_is_not_code, edited)) else sorted(paths.intersection(rust))
    tests += (p for p, text in texts_at(settings, None, read).items() if _RUST_TEST.search(text))
    chosen = paths.intersection(tests)
    for folder, extensions in {scope for path in paths for scope in _scopes(path, changed)}:
        chosen.update(each for each in _under(folder, tests) if extension_of(each) in extensions)
    packages = {parent(path) for path in paths if _bears_on_go_package(path, changed)}
    chosen.update(each for each in tests if each.endswith(".go") and parent(each) in packages)
    for path in filter(_may_be_test_data, edited):
        chosen.update(next(filter(None, (_under(each, tests) for each in ancestors(path))), ()))
    python = [each for each in tests if each.endswith(".py") and each not in chosen]
    providers = {*filter(_is_conftest, files), *paths}.difference(tests)
    if python and any(path.endswith(".py") for path in paths):
        chosen.update(_through_fixtures(settings, providers, python, changed))
    if changed and not tests and not rust:
        reader.warn("no test file was found: none has a name that a common test runner looks for")
    return sorted(path for path in chosen if (settings.root / path).is_file())


def _paths(ids: Iterable[str]) -> set[str]:
    code = (each for each in ids if each.startswith(("file:", "symbol:")))
    return {each.partition(":")[2].partition("::")[0] for each in code}


def _under(folder: str, paths: Iterable[str]) -> list[str]:
    return [path for path in paths if folder == "." or path.startswith(f"{folder}/")]


def _is_conftest(path: str) -> bool:
    return path.rpartition("/")[2] == "conftest.py"


def _is_not_code(path: str) -> bool:
    return language_of(path).role != "code" or path.endswith("build.rs")


def _scopes(path: str, changed: Collection[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The folders whose every test runs this file, each with the extensions of those tests."""
    name, is_whole = path.rpartition("/")[2], file_id(path) in changed
    if is_whole and name in ("conftest.py", "__init__.py"):
        yield parent(path), ("py",)
    for names, extensions in _SET_UP.items():
        if names.fullmatch(name):
            yield parent(path).removesuffix("/src") if parent(path) != "src" else ".", extensions
    if found := _JS_SET_UP.fullmatch(path):
        yield found[1] or ".", _JS
    if found := _RUST_PROGRAM.fullmatch(path):  # Integration tests run the program.
        yield f"{found[1]}/tests" if found[1] else "tests", ("rs",)


def _bears_on_go_package(path: str, changed: Collection[str]) -> bool:
    is_loaded = file_id(path) in changed and not path.endswith("_test.go")
    return path.endswith(".go") and (is_loaded or symbol_id(path, "TestMain") in changed)


def _may_be_test_data(path: str) -> bool:
    """Nothing shows which code reads such a file, so the nearest tests are run."""
    name = path.rpartition("/")[2]
    if any(names.fullmatch(name) for names in _SET_UP):
        return False
    if language_of(path).role == "code":
        return bool(re.search(r"(?:\A|/)(?:testdata|fixtures)/", path))
    is_data = not _NO_DATA.search(path) and extension_of(path) not in ASSET_EXTENSIONS
    return is_data or bool(_TEST_FOLDER.search(path))


def _through_fixtures(
    settings: Settings, providers: set[str], tests: list[str], changed: Collection[str]
) -> Iterator[str]:
    """pytest passes fixtures by name, so no import or call leads from a test to one."""
    texts = texts_at(settings, None, sorted(each for each in providers if each.endswith(".py")))
    fixtures = [each for path, text in texts.items() for each in _fixtures(path, text)]
    found = [each for each in fixtures if each.symbol in changed or each.file in changed]
    for asked in found:  # The list grows by the fixtures that ask for one in it.
        found += [each for each in fixtures if asked.name in each.words and each not in found]
    for folder in {each.folder for each in found if each.is_automatic}:
        yield from _under(folder, tests)
    for path, text in texts_at(settings, None, tests if found else []).items():
        words = set(_WORD.findall(text))
        if any(each.name in words and _under(each.folder, [path]) for each in found):
            yield path


def _fixtures(path: str, text: str) -> Iterator[_Fixture]:
    if not (_FIXTURE.search(text) or "def pytest_" in text) or not (found := outline(text, path)):
        return
    # Any other module may be a plugin, or be imported by any conftest.py.
    folder, lines = parent(path) if _is_conftest(path) else ".", text.split("\n")
    for each in found.definitions:
        head = "\n".join(lines[each.first_line - 1 : each.line - 1])
        is_hook = each.name.startswith("pytest_")
        if is_hook or _FIXTURE.search(head):
            name = renamed[1] if (renamed := _FIXTURE_NAME.search(head)) else each.name
            words = frozenset(_WORD.findall("\n".join(lines[each.line - 1 : each.end_line])))
            is_automatic = is_hook or bool(re.search(r"autouse\s*=(?!\s*False)", head))
            yield _Fixture(
                symbol_id(path, each.dotted), file_id(path), name, folder, is_automatic, words
            )
