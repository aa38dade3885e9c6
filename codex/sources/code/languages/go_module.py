"""`go.mod`, which says what import path its folder has."""

import re
from collections.abc import Iterator

from codex.sources.base import Lookup, Offer
from codex.sources.code.mentions import Referrer, ancestors, join, parent

_MODULE = re.compile(r"""^[ \t]*module[ \t]+["`]?([^\s"`]+)""", re.MULTILINE)


def read(text: str, path: str) -> Iterator[Offer]:
    if found := _MODULE.search(text):
        yield Offer(f"go module {found[1]}", parent(path))


def folders(import_path: str, lookup: Lookup) -> list[str]:
    """Where a package may be, by the module with the longest path that holds it."""
    module = import_path
    while module:
        if roots := lookup.offered(f"go module {module}"):
            return [join(root, "." + import_path.removeprefix(module)) for root in roots]
        module = module.rpartition("/")[0]
    return []


def guessed_folders(import_path: str, site: Referrer) -> list[str]:
    """For a file that lies in no module, the folders whose path ends the import path."""
    if site.first_file(*(join(folder, "go.mod") for folder in ancestors(site.path))):
        return []
    parts = import_path.split("/")
    endings = ("/".join(parts[start:]) for start in range(1, len(parts)))
    return [each for each in endings if "." in parts[0] and site.lookup.is_folder(each)][:1]
