"""The layer of a file, and the kind of link that two layers make."""

import re
from typing import NamedTuple, get_args

from codex.model.generated.vocabulary import Layer, Relation
from codex.sources.code.languages import extension_of, language_of
from codex.sources.code.options import LayerRules
from codex.support.globs import matcher

LAYERS: tuple[Layer, ...] = get_args(Layer)

_SEGMENTS: dict[str, Layer] = {layer: layer for layer in LAYERS[:-1]}
_SEGMENTS |= {"adr": "architecture", "adrs": "architecture"}
_ORDINAL = re.compile(r"^\d+[-_. ]+")
_CONFIGURATION = frozenset({"cfg", "css", "html", "ini", "json", "scss", "toml", "yaml", "yml"})


class Placing(NamedTuple):
    layer: Layer | None
    is_default: bool = False
    """Nothing placed this document."""


def layer_named(name: str) -> Layer | None:
    return next((layer for layer in LAYERS if layer == name), None)


def place_by_path(path: str, rules: LayerRules) -> Placing:
    for layer in LAYERS:
        if matcher(getattr(rules, layer))(path):
            return Placing(layer)
    role = language_of(path).role
    if role == "code":
        return Placing("code")
    *segments, name = path.lower().split("/")
    if role == "document":  # Only there is the name a title: requirements.txt is no requirement.
        segments.append(name.rpartition(".")[0])
    elif extension_of(path) != "txt":
        return Placing("code" if extension_of(path) in _CONFIGURATION else None)
    for segment in reversed(segments):
        if named := _SEGMENTS.get(_ORDINAL.sub("", segment)):
            return Placing(named)
    return Placing("implementation", is_default=True)


def relation_between(source: Placing, target: Placing) -> Relation:
    if source.layer is None or target.layer is None:
        return "REFERENCES"
    if {source.layer, target.layer} in (
        {"architecture", "implementation"},
        {"architecture", "code"},
    ):
        # A README that points at the architecture does not thereby implement it.
        return "REFERENCES" if source.is_default or target.is_default else "IMPLEMENTS"
    is_downward = LAYERS.index(source.layer) < LAYERS.index(target.layer)
    return "DOCUMENTS" if is_downward else "REFERENCES"


def declaration_key(path: str) -> str:
    """The offer of a document whose front matter names its layer."""
    return f"layer {path}"
