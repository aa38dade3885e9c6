"""The table `[inference]` of `codex.toml`."""

from typing import Annotated

import msgspec

from codex.settings import Table
from codex.support.globs import matcher

DEFAULT_FILE_BYTES = 2 * 2**20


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
    symbols: bool = True
    exclude: tuple[str, ...] = ()
    max_file_bytes: Annotated[int, msgspec.Meta(gt=0, le=2**28)] = DEFAULT_FILE_BYTES
    python_roots: tuple[str, ...] = ()
    layers: LayerRules = LayerRules()

    def __post_init__(self) -> None:
        matcher(self.exclude)  # msgspec turns the ValueError of a bad glob into its own.
