"""What a project's graph holds, and what it lacks."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from codex.database.reader import Reader
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.session import Session
from codex.support.answer import Answer


@dataclass(frozen=True)
class Status:
    project: str
    workspace: str
    owner: str | None
    synced_at: str | None
    sources: int
    entities: dict[str, int]
    relationships: dict[str, int]
    unreadable: tuple[str, ...]


def status(session: Session, *, sync: bool = True) -> Answer[Status]:
    def ask(reader: Reader) -> Status:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for row in reader.rows("status"):
            counts[row["kind"]][max(row["names"], key=_narrowness)] += row["count"]
        state = reader.state
        reader.warnings += state.unreadable + state.notices  # Other answers only count notices.
        return Status(
            project=state.name,
            workspace=str(session.settings.root),
            owner=f"{state.owner_host}:{state.owner_path}" if state.owner_path else None,
            synced_at=state.synced_at or None,
            sources=state.sources,
            entities=dict(sorted(counts["entity"].items())),
            relationships=dict(sorted(counts["relationship"].items())),
            unreadable=state.unreadable,
        )

    return session.answer(ask, sync=sync)


def _narrowness(label: str) -> int:
    """An entity has the labels of its class's ancestors too, and counts under its own."""
    return len(LABELS_OF_CLASS.get(label, ()))
