"""Single values in facility files, as people and models write them."""

import posixpath
import re
from collections.abc import Iterable
from typing import Any

from codex.errors import InputError
from codex.support.yaml import Scalar

MAX_NAME_LENGTH = 200

_YES = re.compile(r"(?:available|installed|present|found|true|yes|ok|works)\b", re.I)
_NO = re.compile(
    r"(?:unavailable|not[ _-](?:available|installed|present|found|[io]n path)"
    r"|missing|absent|false|none|no|n/a)\b",
    re.I,
)
_INTEGER = re.compile(r"0|-?[1-9]\d{0,17}")
_NAMED = re.compile(r"([\w+][\w.+-]*?)(?:-(?=\d+\.\d)|(?=[\s=<>~!(\[:@,/])|$)(.*)", re.S)
_VERSION = re.compile(r"[\s=(:@/]*v?(\d[\w.+!-]*)\)?(.*)", re.S)
_IMPORTED_AS = {
    "pyyaml": "yaml",
    "scikit_learn": "sklearn",
    "scikit_image": "skimage",
    "pillow": "pil",
    "opencv_python": "cv2",
    "python_dateutil": "dateutil",
    "imas_python": "imas",
    "beautifulsoup4": "bs4",
}
_KEYS = """ssh_host nice_level discovery_roots exploration_hints known_systems data_systems mdsplus
    setup_commands connection_tree all_subtrees subtrees reference_shot first_shot source_name
    tree_name tool_name signal_count hostnames module_system loaded_modules cli_tools mdsplus_trees
    important_paths root_paths node_type entry_type path_type size_bytes symlink_target
    explored_at artifact_type format_version data_system"""
_KEY_OF_LETTERS = {key.replace("_", ""): key for key in _KEYS.split()}
_HOST_PATH_OR_VERSION = re.compile(r"\w\w\.\w|\d\.\d|(?<!\w)[/~]\w")


def key_of(written: str) -> str:
    """`ssh-host`, `sshHost` and `SSH host` are all `ssh_host`. Other keys only lose their case."""
    return _KEY_OF_LETTERS.get(re.sub(r"[-_ ]", "", written.lower()), written.lower())


def names_a_place(description: str, hosts: Iterable[str]) -> bool:
    """Whether text seems to hold a host, a path or a version, which are private."""
    return bool(_HOST_PATH_OR_VERSION.search(description)) or any(h in description for h in hosts)


def line_of(value: object) -> int | None:
    while isinstance(value, dict | list):
        value = next(iter(value), None)
    return getattr(value, "line", None)


def fault(cause: str, value: object) -> InputError:
    return InputError(cause, None, line_of(value))


def mapping(value: object, what: str) -> dict[str, Any]:
    """A copy, with keys as `key_of` spells them, and without nulls."""
    if not isinstance(value, dict):
        if value is None or value == []:
            return {}
        raise fault(f"`{what}` must be `key: value` lines", value)
    return {
        Scalar.at(key_of(key), line_of(key) or 0): item
        for key, item in value.items()
        if item is not None
    }


def items(value: object) -> list[Any]:
    """A list, also where one item was written without its dash."""
    given = value if isinstance(value, list) else [value]
    return [item for item in given if item not in (None, "", {})]


def listed(value: object, item: str = r"[^\s,()]+") -> list[Any]:
    """`items`, also where the list lacks its brackets: `a, b`. Each part must match `item`."""
    if isinstance(value, str) and re.fullmatch(rf"{item}(?:, *{item})+", value):
        return [Scalar.at(part.strip(), line_of(value) or 0) for part in value.split(",")]
    return items(value)


def text(value: object, what: str) -> str | None:
    if value is not None and not isinstance(value, str):
        raise fault(f"`{what}` must be text, not a list or mapping", value)
    return None if value is None else str(value).strip() or None


def sentences(value: object) -> list[str]:
    """Notes and hints, where an unquoted colon makes a mapping of a sentence."""
    found = []
    for item in items(value):
        if isinstance(item, dict):
            found += [f"{key}: {'; '.join(sentences(rest))}".strip() for key, rest in item.items()]
        else:
            found += sentences(item) if isinstance(item, list) else [str(item).strip()]
    return found


def availability(words: str) -> tuple[bool | None, str]:
    """What the first words say, and the rest."""
    for answer, pattern in ((False, _NO), (True, _YES)):
        if found := pattern.match(words):
            return answer, words[found.end() :].strip(" ,:;-()")
    return None, words


def truth(value: object, what: str) -> bool | None:
    words = text(value, what)
    if words is None or words.lower() == "unknown":
        return None
    answer = {"1": True, "0": False}.get(words, availability(words)[0])
    if answer is None:
        raise fault(f"`{what}` must be true or false, not `{words[:50]}`", value)
    return answer


def count(value: object, what: str) -> int | None:
    words = text(value, what)
    if words is None or words.lower() == "unknown":
        return None
    if not re.fullmatch(r"(\d{1,18}|\d{1,3}([,_ ]\d{3}){1,5})(\.0)?", words):
        raise fault(f"`{what}` must be a whole number, 0 or more, not `{words[:50]}`", value)
    return int(re.sub(r"\D", "", words.removesuffix(".0")))


def named(value: object, what: str) -> tuple[str, str | None, str | None]:
    """`numpy==1.26.4 (slow)` as name, version and remark. Only the name may become public."""
    found = _NAMED.fullmatch(text(value, what) or "")
    if not found or len(found[1]) > MAX_NAME_LENGTH:
        raise fault(f"a {what} needs a name, and `{str(value or '')[:50]}` is none", value)
    versioned = _VERSION.fullmatch(found[2])
    version, remark = versioned.groups() if versioned else (None, found[2])
    return found[1], version, remark.strip(" ():,-") or None


def package_key(name: str) -> str:
    """One key for a distribution and the module that it installs."""
    key = name.lower().replace("-", "_")
    return _IMPORTED_AS.get(key, key)


def remote_path(path: str) -> str:
    """One spelling. Spaces and backslashes are part of a name."""
    return posixpath.normpath(re.sub("^/+", "/", path))


def as_written(value: object) -> Any:
    """JSON for a value that codex does not interpret. `3.10` stays text."""
    if isinstance(value, dict):
        return {str(key): as_written(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_written(item) for item in value]
    if isinstance(value, Scalar) and value.bare:
        if value.lower() in ("true", "false"):
            return value.lower() == "true"
        if _INTEGER.fullmatch(value):
            return int(value)
    return None if value is None else str(value)
