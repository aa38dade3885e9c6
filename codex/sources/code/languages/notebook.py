"""The imports in the code cells of a Jupyter notebook."""

import json
import re
from collections.abc import Iterator

from codex.errors import InputError
from codex.sources.code.languages import python
from codex.sources.code.languages.node_config import mapping, strings
from codex.sources.code.languages.python_modules import resolve
from codex.sources.code.mentions import Read

__all__ = ["read", "resolve"]

_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|debug)")
_MAGIC = re.compile(r"^([ \t]*)(?:%time(?:it)? +(?=import |from )|([%!?].*))", re.MULTILINE)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_SOURCE = re.compile(r'(?<!\\)"source"\s*:\s*(\[?)\s*')


def read(text: str, path: str) -> Iterator[Read]:
    try:
        notebook = mapping(json.loads(text.strip() or "{}"))
    except json.JSONDecodeError as error:
        raise InputError(f"is not a valid notebook: {error.msg}", path, error.lineno) from None
    metadata = mapping(notebook.get("metadata"))
    language = mapping(metadata.get("kernelspec")).get("language")
    language = language or mapping(metadata.get("language_info")).get("name") or "python"
    cells = notebook.get("cells")
    if "python" not in str(language).lower() or not isinstance(cells, list):
        return
    places = _places(text)
    for cell in map(mapping, cells):
        source = "".join(strings(cell.get("source")))
        alike = places.get(next(strings(cell.get("source")), ""))
        first_line, step = alike.pop(0) if alike else (1, 0)
        if cell.get("cell_type") != "code" or _OTHER_LANGUAGE.match(source):
            continue
        code = _MAGIC.sub(lambda magic: magic[1] + ("pass" if magic[2] else ""), source)
        for mention in python.imports_in_fragment(code) if "import" in code else ():
            yield mention._replace(line=first_line + step * (mention.line - 1))


def _places(text: str) -> dict[str, list[tuple[int, int]]]:
    """By a cell's first string: its line in the file, and 1 if each of its lines has its own."""
    places: dict[str, list[tuple[int, int]]] = {}
    line, offset = 1, 0
    for source in _SOURCE.finditer(text):
        line, offset = line + text.count("\n", offset, source.end()), source.end()
        if first := _STRING.match(text, offset):
            step = int(bool(source[1]) and "\n" in source[0])
            places.setdefault(json.loads(first[0]), []).append((line, step))
    return places
