"""What a project's graph holds, and what it lacks."""

from dataclasses import dataclass

from codex.database.reader import Reader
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
        counts: dict[str, dict[str, int]] = {"entity": {}, "relationship": {}}
        for row in sorted(reader.rows("status"), key=lambda row: row["name"]):
            counts[row["kind"]][row["name"]] = row["count"]
        state = reader.state
        reader.warnings += state.unreadable + state.notices  # Other answers only count notices.
        return Status(
            project=state.name,
            workspace=str(session.settings.root),
            owner=f"{state.owner_host}:{state.owner_path}" if state.owner_path else None,
            synced_at=state.synced_at or None,
            sources=state.sources,
            entities=counts["entity"],
            relationships=counts["relationship"],
            unreadable=state.unreadable,
        )

    return session.answer(ask, sync=sync)
