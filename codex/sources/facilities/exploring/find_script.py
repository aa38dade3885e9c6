"""The shell scripts of a scan."""

import re
import shlex
from collections.abc import Iterable

from codex.sources.facilities.config import Config, find_glob
from codex.sources.facilities.exploring.names import shell_word, to_native

MISSING, NOT_A_DIRECTORY, UNREADABLE = 91, 92, 93
MAX_SCRIPT_BYTES = 2**20

_ENVIRONMENT_NAMES = (
    *(".conda", "miniconda", "miniconda[23]", "anaconda[23]", "miniforge3", "mambaforge"),
    "micromamba",
)
# A directory with two links has none in it, which spares most of them a process.
_HOLDS_ENVIRONMENT = r"-type d ! -links 2 -exec test -d {}/conda-meta -o -f {}/pyvenv.cfg \;"

# Each entry is `KIND SIZE PATH`, NUL, a link's target, NUL. Beside find's own d, f and l, the
# kinds are x (excluded) and u (unreadable, with its mode and owner).
# Links are never followed.
_LISTING = r"""
export LC_ALL=C
root={root}
if [ ! -d "$root" ]; then
  case $(ls -dL "$root" 2>&1 >/dev/null) in
    '') exit {not_a_directory};; *'No such file or directory'*) exit {missing};;
  esac
  exit {unreadable}
fi
[ -r "$root" ] && [ -x "$root" ] || exit {unreadable}
if find / -maxdepth 0 -readable -printf '' 2>/dev/null; then
  find -H "$root" -mindepth 1 -maxdepth {depth} \
    \( {excluded} \) -prune \( ! -type d -o -printf 'x 0 %p\0\0' \) \
    -o \( {known} \) -type d -prune -printf 'd 0 %p\0\0' \
    -o -type d \( ! -readable -o ! -executable \) -prune -printf 'u 0 %p\0%M %u:%g\0' \
    -o -printf '%y %s %p\0%l\0'
else
  find -H "$root" -mindepth 1 -maxdepth {depth} \
    \( {excluded} \) -prune \
    -o \( \( {known} \) -prune -o -name '*' \) -exec sh -c '
      for path; do
        kind=p target=
        if [ -h "$path" ]; then kind=l target=$(readlink "$path")
        elif [ -d "$path" ]; then kind=d
        elif [ -f "$path" ]; then kind=f
        fi
        printf "%s - %s\000%s\000" $kind "$path" "$target"
      done' sh {{}} +
fi
"""


def listing_script(root: str, depth: int, config: Config, known: Iterable[str]) -> str:
    """`known` are directories to name but not enter."""
    excluded = [_test(pattern) for pattern in config.excluded_patterns]
    excluded += [f"-type d {_test(pattern)}" for pattern in config.excluded_directories]
    if config.excludes_environments:
        excluded += [*(f"-type d {_test(name)}" for name in _ENVIRONMENT_NAMES), _HOLDS_ENVIRONMENT]
    literal = (re.sub(r"[\\*?\[]", r"\\\g<0>", to_native(path)) for path in known)
    return _LISTING.format(
        root=shell_word(root),
        depth=depth,
        excluded=_any(excluded),
        known=_any([f"-path {shlex.quote(path)}" for path in literal]),
        missing=MISSING,
        not_a_directory=NOT_A_DIRECTORY,
        unreadable=UNREADABLE,
    )


def reading_script(paths: Iterable[str], mark: str) -> str:
    """Prints the start of each file, then `mark`."""
    show = f'show() {{ [ -f "$1" ] && head -c {MAX_SCRIPT_BYTES} "$1"; printf %s {mark}; }}\n'
    return show + "\n".join(f"show {shell_word(path)}" for path in paths)


def _test(pattern: str) -> str:
    glob = find_glob(pattern)
    return f"{'-path' if '/' in glob else '-name'} {shell_word(glob)}"


def _any(tests: list[str]) -> str:
    return " -o ".join(tests) or "-name ''"
