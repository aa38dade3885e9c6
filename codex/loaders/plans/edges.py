"""The arrows that a file declares: in its front matter, or else on a labelled line."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.loaders.base import Notice
from codex.loaders.plans import globs, spellings
from codex.loaders.plans.body import Body
from codex.loaders.plans.draft import Edge, TargetKind
from codex.loaders.plans.fields import Fields
from codex.model.ids import MAX_ID_BYTES, file_id, normal_path
from codex.model.records import Record, entity
from codex.reading.yaml import Text

_PATH_AND_ACTION = re.compile(r"(.*\S) \((\w+)\)")


class Declaration(NamedTuple):
    relation: str
    kind: TargetKind
    keys: tuple[str, ...]
    label: str
    read_line: Callable[[str], Iterable[str]]
    line_confidence: float | None = None


_DEPENDENCY_KEYS = ("depends", "depends_on", "dependencies", "external_depends_on")
DEPENDENCIES = Declaration("DEPENDS_ON", "work", _DEPENDENCY_KEYS, "depend on", spellings.work_in)
# A `Block:` line is loose prose, which often names agents that it does not hold up.
BLOCKS = Declaration("BLOCKS", "work", ("blocks",), "block", spellings.work_in, 0.4)
FEATURES = Declaration("IMPLEMENTS", "feature", ("features",), "features", spellings.features_in)


class NamedFile(NamedTuple):
    path: str
    line: int
    action: str | None = None
    repo: str | None = None

    @property
    def id(self) -> str:
        return file_id(self.path, self.repo)

    def edge(self) -> Edge:
        return Edge("MODIFIES", "id", self.id, self.line, action=self.action)

    def claim(self, evidence: str) -> Record | None:
        """What its id does not already say."""
        path, pattern = normal_path(self.path), None
        if len(path) > MAX_ID_BYTES:
            raise InputError(f"a path is longer than {MAX_ID_BYTES:,} characters", line=self.line)
        if globs.is_glob(path):
            try:
                pattern = globs.id_pattern(path, self.repo)
            except ValueError as error:
                raise InputError(f"`{path}`: {error}", line=self.line) from None
        elif not self.repo:
            return None
        return entity(self.id, path=path, repo=self.repo, pattern=pattern, evidence=[evidence])


def references(declared: Declaration, fields: Fields, body: Body | None = None) -> Iterator[Edge]:
    relation, kind = declared.relation, declared.kind
    if fields.has(*declared.keys):
        for text in fields.texts(*declared.keys):
            if not spellings.means_nothing(text):
                yield Edge(relation, kind, text, text.line)
    elif body:
        for text in body.labelled(declared.label):
            try:
                targets = list(declared.read_line(text))
            except ValueError as error:
                raise InputError(str(error), line=text.line) from None
            for target in targets:
                yield Edge(relation, kind, target, text.line, declared.line_confidence)


def files(fields: Fields, body: Body) -> Iterator[NamedFile]:
    if not fields.has("files"):
        for text in body.labelled("files"):
            for path, action in spellings.paths_in(text):
                yield NamedFile(path, text.line, action)
    for key, item in fields.items("files"):
        if isinstance(item, dict):
            yield _described_file(item, key.line)
        elif found := _PATH_AND_ACTION.fullmatch(item):
            yield NamedFile(found[1], item.line, found[2].lower())
        elif item.lower() not in ("none", "n/a"):
            yield NamedFile(item, item.line)


def topics(fields: Fields, body: Body) -> Iterator[Edge]:
    """Tags and concepts."""
    for tag in fields.labels("tags"):
        if name := tag.lstrip("#").lower():
            yield Edge("TAGGED_WITH", "id", f"tag:{name}", tag.line)
    if not fields.has("concepts"):
        for page in filter(None, body.wiki_links()):
            yield Edge("REFERENCES", "wiki link", page, page.line)
    for concept in fields.labels("concepts"):
        if name := concept.strip("[] "):
            yield Edge("REFERENCES", "id", concept_id(name), concept.line)


def facility_needs(fields: Fields) -> Iterator[Edge]:
    facilities = list(fields.texts("facility"))
    for facility in facilities:
        yield Edge("USES", "id", f"facility:{facility.lower()}", facility.line)
    for key, relation, prefix in (("requires", "REQUIRES", "tool"), ("trees", "USES", "tree")):
        if facilities:
            for name in fields.texts(key):
                for facility in facilities:
                    yield Edge(relation, "id", f"{prefix}:{facility}#{name}".lower(), name.line)
        elif unplaced := fields.key_with_value(key):
            fields.notices.append(Notice(f"`{key}` is ignored without a `facility`", unplaced.line))


def concept_id(name: str) -> str:
    return f"concept:{' '.join(name.lower().split())}"


def _described_file(item: dict[Text, Any], line: int) -> NamedFile:
    values = {key.lower(): value for key, value in item.items()}
    path, action, repo = (values.get(key) for key in ("path", "action", "repo"))
    if not (isinstance(path, Text) and path.strip()) or isinstance(repo, list | dict):
        cause = "an item of `files` must be a path, or have a `path` and at most one `repo`"
        raise InputError(cause, line=min((key.line for key in item), default=line))
    verb = action.lower() if isinstance(action, Text) else None
    return NamedFile(path, path.line, verb, repo.strip() or None if repo else None)
