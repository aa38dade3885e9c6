"""Records the user's word on a match in their files of decisions, keeping their comments."""

from dataclasses import replace
from io import StringIO
from typing import Any, Literal

from filelock import FileLock

from codex.analysis import targets
from codex.analysis.resolution.results import Decision
from codex.database.reader import Reader
from codex.errors import InputError, NotFoundError, UsageError
from codex.session import Session
from codex.settings import Settings
from codex.sources.decisions import decisions_file
from codex.sources.decisions.reading import VERDICTS, VERSION, Pair, as_pair, read_decisions
from codex.support.answer import Answer
from codex.support.disk import ignored_folder, replace_file
from codex.support.instalments import folder_of, instalments, new_instalment
from codex.support.text import read_text

Verdict = Literal["accepted", "rejected", "forgotten"]

_HEADING = "# Matches accepted and rejected with `codex resolve`. Commit this file.\n"


def decide(
    session: Session, first: str, second: str, verdict: Verdict, *, note: str | None = None
) -> Answer[Decision]:
    """Say that two entities, given by id or path, are the same or are not, or take that back."""
    if verdict not in (*VERDICTS, "forgotten"):
        raise UsageError(f"the verdict must be accepted, rejected or forgotten, not `{verdict}`")

    def find(reader: Reader) -> list[str]:
        return [targets.require(reader, session.settings, each) for each in (first, second)]

    try:
        pair = as_pair(*session.answer(find).data)
    except ValueError as error:
        raise UsageError(str(error)) from None
    note = note and note.encode(errors="replace").decode()
    decision = Decision(*pair, verdict, note or None)
    with FileLock(ignored_folder(session.settings.state_folder) / "decisions.lock"):
        _record(session.settings, decision)
    return session.answer(lambda reader: decision)


def _record(settings: Settings, decision: Decision) -> None:
    """A pair is decided again in the file that has it. A new pair gets a file of its own."""
    name, pair = decisions_file(settings), (decision.source, decision.target)
    for each in (name, folder_of(name)):
        settings.reach(each)
    texts = {f: read_text(settings.root / f, f) for f in instalments(settings.root, name)}
    pairs = {file: _pairs(text, file) for file, text in texts.items()}
    holding = [file for file in texts if pair in pairs[file]]
    if decision.verdict == "forgotten" and not holding:
        raise NotFoundError(f"{folder_of(name)} holds no decision about {pair[0]} and {pair[1]}")
    if not holding:
        text = _rewritten(_HEADING, name, decision)
        replace_file(settings.root / new_instalment(name, text.encode()), text)
    for file in holding:
        change = decision if file == holding[0] else replace(decision, verdict="forgotten")
        rewritten = _rewritten(texts[file], file, change)
        if (left := _pairs(rewritten, file)) - {pair} != pairs[file] - {pair}:
            raise InputError("cannot be rewritten without loss: edit it by hand", file)
        if left or _comments(rewritten) != _HEADING:
            replace_file(settings.root / file, rewritten)
        else:
            (settings.root / file).unlink()


def _pairs(text: str, file: str) -> set[Pair]:
    return {entry.pair for entry in read_decisions(text, file)}


def _rewritten(text: str, file: str, decision: Decision) -> str:
    from ruamel.yaml import YAML
    from ruamel.yaml.comments import CommentedSeq
    from ruamel.yaml.error import YAMLError

    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        document = yaml.load(text) or yaml.load(f"{_comments(text)}version: {VERSION}\n")
    except YAMLError:
        raise InputError("cannot be rewritten without loss: edit it by hand", file) from None
    pair = (decision.source, decision.target)
    keys = {key.lower(): key for key in document}
    for verdict in VERDICTS:
        items = document.get(keys.get(verdict)) or []
        for index in reversed(range(len(items))):
            if _pair_of(items[index]) == pair:
                del items[index]
        if verdict == decision.verdict:
            ids = CommentedSeq(pair)
            ids.fa.set_flow_style()
            entry = {"pair": ids} | ({"note": decision.note} if decision.note else {})
            items.insert(sum(_pair_of(item) < pair for item in items), entry)
            document[keys.get(verdict, verdict)] = items
    stream = StringIO()
    yaml.dump(document, stream)
    return stream.getvalue()


def _comments(text: str) -> str:
    return "".join(f"{line}\n" for line in text.splitlines() if line.lstrip().startswith("#"))


def _pair_of(item: Any) -> Pair:
    if isinstance(item, dict):
        item = next(value for key, value in item.items() if key.lower() == "pair")
    return as_pair(*map(str.strip, item))
