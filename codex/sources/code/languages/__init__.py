"""Which files are read, and by which module of this package.

A language's module has `read(text, path)`, which gives mentions and offers. If it gives imports, it
also has `resolve(imports, site)`. To add a language, write the module and name it in `_LANGUAGES`.
"""

import importlib
import re
from types import ModuleType
from typing import Literal, NamedTuple


class Language(NamedTuple):
    name: str | None
    role: Literal["code", "document", "other"] = "code"
    """Other files are in the graph only when they link or are linked to."""
    module_name: str = "plain"

    @property
    def has_imports_read(self) -> bool:
        return self.role == "code" and self.module_name != "plain"

    @property
    def module(self) -> ModuleType:
        return importlib.import_module(f"{__name__}.{self.module_name}")


_LANGUAGES = {
    Language("markdown", "document", "markdown"): "md markdown mdown mkd mdx",
    Language("python", "code", "python"): "py pyi pyw",
    Language("typescript", "code", "typescript"): "ts tsx mts cts",
    Language("javascript", "code", "typescript"): "js jsx mjs cjs",
    Language("vue", "code", "component"): "vue",
    Language("svelte", "code", "component"): "svelte",
    Language("astro", "code", "component"): "astro",
    Language("jupyter", "code", "notebook"): "ipynb",
    Language("json", "other", "node_config"): "json jsonc",
    Language(None, "other", "git_config"): "gitignore gitmodules",
    Language("restructuredtext", "document", "restructured"): "rst",
    Language("asciidoc", "document"): "adoc asciidoc",
    Language("c"): "c h",
    Language("clojure"): "clj cljc cljs",
    Language("cpp"): "cc cpp cxx hh hpp hxx inl ipp tpp cu cuh",
    Language("csharp"): "cs",
    Language("cypher"): "cypher",
    Language("cython"): "pyx pxd",
    Language("dart"): "dart",
    Language("elixir"): "ex exs",
    Language("elm"): "elm",
    Language("erlang"): "erl hrl",
    Language("fortran"): "f f77 f90 f95 f03 f08",
    Language("fsharp"): "fs fsi fsx",
    Language("go"): "go",
    Language("groovy"): "groovy",
    Language("haskell"): "hs",
    Language("java"): "java",
    Language("julia"): "jl",
    Language("kotlin"): "kt kts",
    Language("lua"): "lua",
    Language("nim"): "nim",
    Language("objective-c"): "mm",
    Language("ocaml"): "ml mli",
    Language("perl"): "pl pm",
    Language("php"): "php",
    Language("protobuf"): "proto",
    Language("r"): "r",
    Language("ruby"): "rb",
    Language("rust"): "rs",
    Language("scala"): "scala",
    Language("shell"): "sh bash zsh",
    Language("solidity"): "sol",
    Language("sql"): "sql",
    Language("swift"): "swift",
    Language("zig"): "zig",
}
_BY_EXTENSION = {
    extension: language for language, listed in _LANGUAGES.items() for extension in listed.split()
}
_UNKNOWN = Language(None, "other")
_BY_NAME = {
    Language(None, "other", "python_project"): re.compile(
        r"pyproject\.toml|Pipfile|setup\.cfg|(?:tox|pytest|mypy)\.ini|.*requirements.*\.txt"
    ),
    Language(None, "other", "node_config"): re.compile(r"pnpm-workspace\.yaml"),
    Language(None, "other", "cargo"): re.compile(r"Cargo\.toml"),
    Language(None, "other", "go_module"): re.compile(r"go\.mod"),
    Language(None, "other", "script"): re.compile(r"[^.]+"),
}

_NEVER_OPENED = (
    "avif bmp gif heic icns ico jpeg jpg png psd svg tif tiff webp eot otf ttf woff woff2",
    "avi flac m4a mkv mov mp3 mp4 ogg wav webm doc docx epub odp ods odt pdf ppt pptx xls xlsx",
    "7z bz2 dmg gz iso jar rar tar tgz war whl xz zip zst",
    "a bin class dll dylib exe o pyc pyd so wasm mo po pot lock log map snap patch diff",
    "arrow csv dat db fits h5 hdf5 jsonl jsonld lsif mat nc ndjson npy npz parquet",
    "ckpt gguf onnx pickle pkl pt pth safetensors scip sqlite sqlite3 tsv",
)
ASSET_EXTENSIONS = frozenset(" ".join(_NEVER_OPENED).split())
"""Media, archives, data and generated files, where nobody writes a link."""


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition(".")
    return extension.lower() if dot and "/" not in extension else ""


def language_of(path: str) -> Language:
    if language := _BY_EXTENSION.get(extension_of(path)):
        return language
    name = path.rpartition("/")[2]
    return next((each for each, names in _BY_NAME.items() if names.fullmatch(name)), _UNKNOWN)
