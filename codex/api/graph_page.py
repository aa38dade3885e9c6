"""One HTML page that draws a graph with the web page's own scripts, and loads nothing."""

import base64
import json
import os
import re
from functools import cache
from pathlib import Path
from string import Template

import msgspec

from codex.sources.graphs.merge import Graph

_PACKAGE = Path(__file__).parents[1]
_ENTRY = "api/static/notebook.js"
_RELATIVE_IMPORT = re.compile(r'^((?:import|export|\})[^"\n]*)"(\.[^"]+)";$', re.MULTILINE)
_COLOURS = re.compile(r"^:root \{.*?^\}", re.MULTILINE | re.DOTALL)


def graph_page(graph: Graph) -> str:
    # With no `<` in it, no text can end the script element that holds it.
    data = msgspec.json.encode(graph, enc_hook=str).decode().replace("<", "\\u003c")
    return Template(_read("api/static/notebook.html")).substitute(
        colours="".join(_COLOURS.findall(_read("web/static/css/base.css"))),
        modules=_import_map(),
        entry=_ENTRY,
        graph=data,
    )


@cache
def _import_map() -> str:
    """Each module as a data URL. Those cannot import by relative path, so they get plain names."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        def renamed(found: re.Match[str]) -> str:
            target = os.path.normpath(Path(name).parent / found[2]).replace(os.sep, "/")
            return f'{found[1]}"{add(target)}";'

        if name not in modules:
            modules[name] = ""  # Modules may import each other.
            source = _RELATIVE_IMPORT.sub(renamed, _read(name)).encode()
            modules[name] = f"data:text/javascript;base64,{base64.b64encode(source).decode()}"
        return name

    add(_ENTRY)
    return json.dumps({"imports": modules})


def _read(name: str) -> str:
    return (_PACKAGE / name).read_text(encoding="utf-8")
