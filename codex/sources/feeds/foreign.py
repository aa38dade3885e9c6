"""JSON-LD in our vocabulary but with another context, or none: pyld makes it like our own."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pyld import FrozenDocumentLoader, jsonld

from codex.model.generated.vocabulary import RELATIONS
from codex.model.ids import id_from_iri
from codex.model.records import relationship

_Node = dict[str, Any]
_RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_REMOTE = ("loading remote context failed", "loading document failed")


def nodes(document: object, terms: dict[str, Any], dropped: Counter[str]) -> Iterator[_Node]:
    """The document's nodes under our `terms`. Raises ValueError when it is not JSON-LD."""

    def note(key: str | None) -> None:
        dropped[key or "a term defined as null"] += 1

    options: Any = {"documentLoader": FrozenDocumentLoader({}), "base": None}
    try:
        expanded = jsonld.expand(document, options, on_property_dropped=note)
    except jsonld.JsonLdError as error:
        raise ValueError(_explained(error)) from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    except OverflowError:
        raise ValueError("holds a number that is too large") from None
    except (AttributeError, KeyError, TypeError, ValueError) as error:  # pyld trusts some shapes.
        raise ValueError(f"invalid JSON-LD: {error}") from None
    yield from _Compaction(expanded, terms).nodes()


def _explained(error: BaseException) -> str:
    while True:
        details = getattr(error, "details", None)
        if getattr(error, "code", "") in _REMOTE and isinstance(details, dict):
            return (
                f"its context {str(details.get('url'))[:200]} is remote, and codex fetches "
                "nothing: put the context in the document"
            )
        if not isinstance(error.__cause__, jsonld.JsonLdError):
            return f"invalid JSON-LD: {error.args[0]}"
        error = error.__cause__


class _Compaction:
    """Merges what is said about each node, wherever it is nested, under our terms.

    pyld's own `flatten` and `compact` take time quadratic in the values of one property.
    """

    def __init__(self, expanded: list[_Node], terms: dict[str, Any]) -> None:
        self._terms = terms
        self._vocabulary: str = self._terms["@vocab"]
        self._nodes: dict[object, dict[str, list[Any]]] = {}
        for node in expanded:
            self._gather(node)

    def nodes(self) -> Iterator[_Node]:
        described = self._described_arrows()
        for name, properties in self._nodes.items():
            node: _Node = {"iri": name} if isinstance(name, str) else {}
            for iri, values in properties.items():
                if (term := self._term(iri)) not in RELATIONS:
                    node[term] = self._values(term, values)
                    continue
                for value in values:  # An arrow as a plain statement: `a codex:DEPENDS_ON b`.
                    if type(value) is tuple and ((name,), (iri,), value) in described:
                        continue
                    target = self._node(value[0], {}) if type(value) is tuple else value
                    yield relationship(self._node(name, {}), term, target)
            if node.keys() - {"iri"}:
                yield node

    def _described_arrows(self) -> set[tuple[object, ...]]:
        """Those with a node of their own, whose confidence a plain statement must not raise."""
        ends = [self._vocabulary + slot for slot in ("source", "relation", "target")]
        arrows = ([(each.get(x) or [None])[0] for x in ends] for each in self._nodes.values())
        return {tuple(arrow) for arrow in arrows if all(type(end) is tuple for end in arrow)}

    def _gather(self, node: _Node) -> object:
        name = node.get("@id", id(node))
        properties = self._nodes.setdefault(name, {})
        for key, values in node.items():
            if key in ("@graph", "@included"):
                for inner in values:
                    self._gather(inner)
            elif key == "@reverse":
                for iri, subjects in values.items():
                    for subject in subjects:
                        self._nodes[self._gather(subject)].setdefault(iri, []).append((name,))
            elif key == "@type":
                properties.setdefault(key, []).extend(map(self._term, values))
            elif key == _RDF_TYPE:
                properties.setdefault("@type", []).extend(
                    self._term(v["@id"]) for v in values if "@id" in v
                )
            elif not key.startswith("@"):
                items = [item for value in values for item in value.get("@list", [value])]
                found = [_literal(v) if "@value" in v else (self._gather(v),) for v in items]
                properties.setdefault(key, []).extend(found)
        return name

    def _term(self, iri: str) -> str:
        return "type" if iri == "@type" else iri.removeprefix(self._vocabulary)

    def _values(self, term: str, values: list[Any]) -> Any:
        definition = self._terms.get(term)
        definition = definition if isinstance(definition, dict) else {}
        plain = [self._node(v[0], definition) if type(v) is tuple else v for v in values]
        distinct = list({repr(value): value for value in plain}.values())
        if definition.get("@container") == "@set":
            return distinct
        return distinct[0] if len(distinct) == 1 else distinct or None

    def _node(self, name: object, definition: dict[str, Any]) -> Any:
        """A reference: to a value of an enum, or to an entity."""
        if "@context" in definition:
            meaning = f"codex:{self._term(str(name))}"
            choices = (term for term, iri in definition["@context"].items() if iri == meaning)
            return next(choices, self._term(str(name)))
        given_ids = self._nodes[name].get(f"{self._vocabulary}id")
        return given_ids[0] if given_ids else id_from_iri(str(name)) or str(name)


def _literal(value: _Node) -> Any:
    """Writers of RDF give numbers and truth values as text with a type."""
    given, kind = value["@value"], value.get("@type", "").rpartition("#")[2]
    if not isinstance(given, str):
        return given
    try:
        if kind in ("integer", "int", "long"):
            return int(given)
        if kind in ("double", "float", "decimal"):
            return float(given)
        if kind == "JSON":
            return json.loads(given)
    except ValueError:
        return given
    return given in ("true", "1") if kind == "boolean" else given
