"""The table `[inference]` of `codex.toml`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated

import msgspec

from codex.settings import Table

DEFAULT_FILE_BYTES = 2 * 2**20


@cache
def matcher(globs: Sequence[str]) -> Callable[[str], bool]:
    """Tests a path against globs that are written as in `.gitignore`."""
    if not globs:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs).match_file


class LayerRules(Table, frozen=True):
    """Globs for each layer, highest first."""

    vision: tuple[str, ...] = ()
    requirements: tuple[str, ...] = ()
    architecture: tuple[str, ...] = ()
    implementation: tuple[str, ...] = ()
    code: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for globs in msgspec.structs.astuple(self):
            matcher(globs)


class InferenceOptions(Table, frozen=True):
    enabled: bool = True
    exclude: tuple[str, ...] = ()
    max_file_bytes: Annotated[int, msgspec.Meta(gt=0, le=2**28)] = DEFAULT_FILE_BYTES
    python_roots: tuple[str, ...] = ()
    layers: LayerRules = LayerRules()

    def __post_init__(self) -> None:
        matcher(self.exclude)  # msgspec turns the ValueError of a bad glob into its own.
