"""JSON-LD of a whole project, from the database."""

import shutil
import tempfile
from collections.abc import Iterator
from typing import IO

from codex.database.download import stored_entities, stored_relationships
from codex.database.project import Project
from codex.database.reader import Reader
from codex.model.document import Written, write_document
from codex.model.ids import class_of
from codex.model.records import Record
from codex.model.rows import entity_record, relationship_record
from codex.session import Session
from codex.support.answer import Answer


def export_project(
    session: Session, stream: IO[bytes], *, public: bool = False, sync: bool = True
) -> Answer[Written]:
    # Written aside first, because an attempt that a sync disturbs is made again.
    with tempfile.TemporaryFile() as aside:

        def attempt(reader: Reader) -> Written:
            aside.seek(0)
            aside.truncate()
            with session.progress.task("Exporting"):
                return write_document(_records(reader.project), reader.project.name, aside, public)

        answer = session.answer(attempt, sync=sync)
        aside.seek(0)
        shutil.copyfileobj(aside, stream)
    return answer


def _records(project: Project) -> Iterator[Record]:
    for _, _, properties in stored_entities(project):
        if class_of(properties.get("id", "")):
            yield entity_record(properties)
    for link, properties in stored_relationships(project):
        yield relationship_record(link, properties)
