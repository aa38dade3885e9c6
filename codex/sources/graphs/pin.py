"""The one pinned graph. It is a file, so every interface and process sees the same."""

from dataclasses import dataclass
from pathlib import Path

from codex.errors import InputError
from codex.settings import Settings
from codex.sources.graphs.document import FORMAT_KEY, FORMAT_VERSION, read_json
from codex.sources.graphs.files import GraphFile, personal_folder
from codex.sources.graphs.merge import canonical
from codex.support.answer import Answer
from codex.support.disk import ignored_folder, replace_file


@dataclass(frozen=True)
class Pin:
    pinned: str | None
    previous: str | None


def pinned(settings: Settings) -> str | None:
    """The pinned graph's name."""
    path = _path(settings)
    if not path.exists():
        return None
    file = settings.relative(path)
    try:
        match read_json(path, file):
            case {"pinned": str(name)}:
                return name
        raise InputError("names no graph")
    except InputError as error:
        raise InputError(f"{error.cause}. Run `codex unpin`", file, error.line) from None


def pin(settings: Settings, name: str) -> Answer[Pin]:
    """Pin a named graph in place of any other. The pin follows its later versions."""
    file = GraphFile(settings, name)
    file.read()
    previous = _previous(settings)
    ignored_folder(personal_folder(settings))
    replace_file(_path(settings), canonical({FORMAT_KEY: FORMAT_VERSION, "pinned": file.name}))
    return Answer(Pin(file.name, previous))


def unpin(settings: Settings) -> Answer[Pin]:
    previous = _previous(settings)
    _path(settings).unlink(missing_ok=True)
    return Answer(Pin(None, previous))


def _previous(settings: Settings) -> str | None:
    try:
        return pinned(settings)
    except InputError:
        return None


def _path(settings: Settings) -> Path:
    return personal_folder(settings) / "pin.json"
