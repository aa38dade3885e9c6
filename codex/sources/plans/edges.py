"""The arrows that a file declares: in its front matter, or else on a labelled line."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from codex.errors import InputError
from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.ids import MAX_ID_BYTES, file_id, normal_path
from codex.model.records import Record
from codex.sources.base import Notice
from codex.sources.plans import paths, spellings
from codex.sources.plans.body import Body
from codex.sources.plans.draft import Edge, TargetKind
from codex.sources.plans.fields import Fields
from codex.support import globs
from codex.support.yaml import Scalar

MAX_REFERENCES = 20_000


class Declaration(NamedTuple):
    relation: Relation
    kind: TargetKind
    keys: tuple[str, ...]
    labels: tuple[str, ...]
    read_line: Callable[[str], Iterable[str]]
    line_confidence: float | None = None


_DEPENDENCY_KEYS = (
    "depends",
    "depends_on",
    "dependencies",
    "external_depends_on",
    "depend_on",
    "dependency",
    "deps",
    "blocked_by",
)
_FILE_KEYS = ("files", "own", "owns")
DEPENDENCIES = Declaration(
    "DEPENDS_ON", "work", _DEPENDENCY_KEYS, ("depend on", "needs"), spellings.work_in
)
# A `Block:` line is loose prose, which often names tasks that it does not hold up.
BLOCKS = Declaration("BLOCKS", "work", ("blocks",), ("block",), spellings.work_in, 0.4)
FEATURES = Declaration("IMPLEMENTS", "feature", ("features",), ("features",), spellings.features_in)


class NamedFile(NamedTuple):
    path: str
    line: int
    action: str | None = None
    repo: str | None = None
    sure: bool = True

    @property
    def id(self) -> str:
        return file_id(self.path, self.repo)

    def edge(self) -> Edge:
        if not self.sure:
            return Edge("MODIFIES", "path if present", self.path, self.line, action=self.action)
        return Edge("MODIFIES", "id", self.id, self.line, action=self.action)

    def claim(self, evidence: str) -> Record | None:
        """What its id does not already say."""
        if not self.sure:
            return None
        path, pattern = normal_path(self.path), None
        _check_length(path, self.line)
        if globs.is_glob(path):
            try:
                pattern = globs.id_pattern(path, self.repo)
            except ValueError as error:
                raise InputError(f"`{path}`: {error}", line=self.line) from None
        elif not self.repo:
            return None
        return make.file(self.id, path=path, repo=self.repo, pattern=pattern, evidence=[evidence])


def references(declared: Declaration, fields: Fields, body: Body | None = None) -> Iterator[Edge]:
    """Without a `body`, only the front matter counts."""
    texts: Iterable[Scalar]
    read: Callable[[str], Iterable[str]]
    if body is None or fields.has(*declared.keys):
        texts, read, confidence = fields.texts(*declared.keys), spellings.in_item, None
    else:
        texts, read = body.labelled(*declared.labels), declared.read_line
        confidence = declared.line_confidence
    targets = ((target, text.line) for text in texts for target in read(text))
    for count, (target, line) in enumerate(targets, 1):
        if count > MAX_REFERENCES:
            raise InputError(f"names more than {MAX_REFERENCES:,} targets of one kind", line=line)
        _check_length(target, line)
        yield Edge(declared.relation, declared.kind, target, line, confidence)


def vague_dependencies(fields: Fields, body: Body) -> Iterator[Notice]:
    """Lines such as `Depend on: all the others`, after which a task would look ready."""
    texts = [] if fields.has(*DEPENDENCIES.keys) else body.labelled("depend on")
    for text in texts:
        if not spellings.means_nothing(text) and not any(spellings.work_in(text)):
            yield Notice("this line names no task or plan, so it makes no dependency", text.line)


def files(fields: Fields, body: Body) -> Iterator[NamedFile]:
    if not fields.has(*_FILE_KEYS):
        for text in body.labelled("files"):
            for path, action, sure in paths.on_line(text):
                yield NamedFile(path, text.line, action, sure=sure)
    for key, item in fields.items(*_FILE_KEYS):
        item = (isinstance(item, dict) and _remarked(item)) or item
        if isinstance(item, dict):
            yield _described_file(item, key.line)
        else:
            yield from (
                NamedFile(each.path, item.line, each.action) for each in paths.in_item(item)
            )


def _remarked(item: dict[Scalar, object]) -> Scalar | None:
    """YAML reads `- src/a.py: a remark` as a mapping."""
    path = next(iter(item), None)
    if len(item) == 1 and path and ("/" in path or "." in path):
        return Scalar.at(f"{path}: {item[path]}", path.line)
    return None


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
    """Tools keep their case, since `R` and `r` are two commands. Trees have none."""
    facilities = list(fields.texts("facility"))
    if not facilities:
        for key in filter(None, map(fields.key_with_value, ("requires", "trees"))):
            fields.notices.append(Notice(f"`{key}` is ignored without a `facility`", key.line))
        return
    tools, trees = list(fields.texts("requires")), list(fields.texts("trees"))
    for facility in facilities:
        yield Edge("USES", "at facility", f"facility:{facility}", facility.line)
        for tool in tools:
            yield Edge("REQUIRES", "at facility", f"tool:{facility}#{tool}", tool.line)
        for tree in trees:
            yield Edge("USES", "at facility", f"tree:{facility}#{tree.lower()}", tree.line)


def concept_id(name: str) -> str:
    return f"concept:{' '.join(name.lower().split())}"


def _described_file(item: dict[Scalar, object], line: int) -> NamedFile:
    values = {key.lower(): value for key, value in item.items()}
    path, action, repo = (values.get(key) for key in ("path", "action", "repo"))
    if not (isinstance(path, Scalar) and path.strip()) or isinstance(repo, list | dict):
        cause = "an item of `files` must be a path, or have a `path` and at most one `repo`"
        raise InputError(cause, line=min((key.line for key in item), default=line))
    verb = action.lower() if isinstance(action, Scalar) else None
    return NamedFile(path, path.line, verb, repo.strip() or None if isinstance(repo, str) else None)


def _check_length(name: str, line: int) -> None:
    if len(name) > MAX_ID_BYTES:
        raise InputError(f"a name is longer than the limit of {MAX_ID_BYTES:,} bytes", line=line)
