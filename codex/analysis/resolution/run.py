"""Finds the matches, and stores them as derived SIMILAR_TO."""

from dataclasses import asdict
from typing import Annotated

import msgspec

from codex.analysis.embedding.model import ModelUnavailableError
from codex.analysis.resolution.files import same_files
from codex.analysis.resolution.names import similar_names
from codex.analysis.resolution.results import SIMILAR, Decision, Resolution, Scored
from codex.analysis.search.vectors import ALL_BUT_FILES, embed_graph, embedder_for
from codex.database import derived
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.rows import Properties, to_properties
from codex.session import Session
from codex.settings import Table
from codex.sources.decisions.reading import MATCHABLE
from codex.support.answer import Answer


class ResolveTable(Table, frozen=True):
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)] = SIMILAR


def resolve(
    session: Session, *, threshold: float | None = None, sync: bool = True
) -> Answer[Resolution]:
    """List the undecided pairs that score `threshold` or more. Those from 0.5 up are stored."""
    if threshold is None:
        threshold = session.settings.table("resolve", ResolveTable).threshold
    if not 0 <= threshold <= 1:
        raise UsageError("the threshold must be from 0 to 1")

    def ask(reader: Reader) -> Resolution:
        semantic = _embed(session, reader)
        least = min(threshold, SIMILAR)
        found = [
            *similar_names(reader, semantic, least, session.progress),
            *same_files(reader, session.settings.root, least),
        ]
        found.sort(key=lambda each: (-each.match.score, each.match.source, each.match.target))
        if reader.state.token:
            stored = [_link(each) for each in found if each.match.score >= SIMILAR]
            derived.replace_matches(reader.project, reader.state.token, MATCHABLE, stored)
        matches = tuple(each.match for each in found if each.match.score >= threshold)
        return Resolution(matches, _decisions(reader), semantic)

    return session.answer(ask, sync=sync)


def _embed(session: Session, reader: Reader) -> bool:
    try:
        with embedder_for(session) as embedder:
            embed_graph(reader, embedder, session.progress, ALL_BUT_FILES)
    except ModelUnavailableError as error:
        reader.warn(f"the semantic channel is off, so paraphrases are missed: {error}")
        return False
    return True


def _link(scored: Scored) -> tuple[str, str, Properties]:
    match = scored.match
    explained = {
        "confidence": match.score,
        "kind": match.verdict,
        "created_by": "resolve",
        "rationale": match.rationale,
        "metadata": asdict(match.signals),
    }
    return match.source, match.target, to_properties(explained) | {"scored_on": scored.scored_on}


def _decisions(reader: Reader) -> tuple[Decision, ...]:
    rows = reader.rows("resolve/decided", prefixes=MATCHABLE)
    for row in rows:
        for gone in row["gone"]:
            reader.warn(
                f"{row['place']}: nothing else mentions {gone} any more: "
                "remove this decision, by hand or with `codex resolve --forget`"
            )
    return tuple(Decision(r["source"], r["target"], r["verdict"], r["note"]) for r in rows)
