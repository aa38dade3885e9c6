"""A facility's signals as records, with the scripts that read them."""

from collections.abc import Iterator

from codex.model.generated import make
from codex.model.records import Record
from codex.sources.facilities.catalogue import Catalogue
from codex.sources.facilities.facts import Entry
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.survey import SETTLED
from codex.sources.facilities.values import names_a_place
from codex.sources.signals.names import is_top, signal_id, tree_of, unconfirmed, written
from codex.sources.signals.nodes import full_path
from codex.sources.signals.reading import Reading, read_at
from codex.sources.signals.references import Reference


class SignalGraph:
    """Show it every script, and then ask for its records."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._facility = knowledge.config.id
        self._catalogue: Catalogue = knowledge.signals
        self._only_read: dict[str, str] = {}
        self._never_read = 0

    def read(self, script: Entry, listing: str) -> Reading:
        if script.reads is None and script.uses is not None:
            self._never_read += 1
        opened = [name for kind, name in script.uses or () if kind == "tree"]
        found = (Reference(*each) for each in script.reads or ())
        reading = read_at(self._catalogue, found, opened)
        for key in reading.signals:
            if key not in self._catalogue.nodes and key not in self._catalogue.reported:
                self._only_read.setdefault(key, listing)
        return reading

    def records(self) -> Iterator[tuple[str, Record]]:
        """Each signal, after the name of its tree."""
        catalogue = self._catalogue
        for key in dict.fromkeys((*catalogue.nodes, *sorted(catalogue.reported))):
            if not is_top(key):
                yield tree_of(key), self._confirmed(key)
        for key, file in sorted(self._only_read.items()):
            yield tree_of(key), unconfirmed(self._facility, key, [file]) | {"private": True}

    def blind_spots(self) -> list[str]:
        """Counts alone, since they are exported."""
        survey, found = self._knowledge.survey, []
        unexplored = sum(
            survey.standing(path).state not in SETTLED
            and place.fields.get("coverage") != "whole"
            and place.fields.get("entry_type") not in ("file", "symlink")
            for path, place in survey.places.items()
        )
        if not any(place.scanned for place in survey.places.values()):
            found.append("none of its folders has been scanned")
        elif unexplored:
            found.append(f"{unexplored:,} of its known folders are unread or only partly read")
        if self._never_read:
            old = f"{self._never_read:,} of its scripts were scanned before codex read signals"
            found.append(f"{old}, so scan them with --again")
        return found

    def _confirmed(self, key: str) -> Record:
        listed, known = self._catalogue.nodes.get(key), self._catalogue.reported.get(key)
        fields, tree = known.fields if known else {}, tree_of(key)
        path = full_path(tree, listed.node.names) if listed else fields.get("path", written(key))
        tags = list(listed.node.tags) if listed else []
        description = fields.get("description", "")
        evidence = {*([listed.file] if listed else ()), *(known.evidence if known else ())}
        return make.signal(
            signal_id(self._facility, key),
            facility=self._facility,
            evidence=sorted(evidence),
            name=path,
            path=path,
            tree_name=tree or None,
            data_system=fields.get("data_system") or ("mdsplus" if tree else None),
            confirmed=True,
            usage=listed.node.usage if listed else fields.get("usage"),
            tags=tags or None,
            has_data=listed.node.has_data if listed else None,
            shots=list(listed.shots) if listed else None,
            units=fields.get("units"),
            description=description if description and not self._is_private(description) else None,
            text=" ".join(filter(None, (description, *tags))) or None,
            notes=fields.get("notes"),
            metadata=fields.get("more"),
        )

    def _is_private(self, description: str) -> bool:
        return names_a_place(description, self._knowledge.config.hosts)
