"""Brings a database's constraints and indexes up to date from `cypher/schema/`.

A released migration never changes, and each statement can be run twice, so a kill or a second
command in mid-migration does no harm.
"""

import re

from codex.database.connection import Connection, SchemaRaceError
from codex.database.queries import cypher
from codex.errors import DatabaseError
from codex.support.disk import shipped


class NewerSchemaError(DatabaseError):
    code = "newer_schema"


def migrations() -> dict[int, str]:
    """The name of each migration's query, by the version that it leads to."""
    files = sorted((shipped("cypher") / "schema").glob("*.cypher"))
    return {int(file.name.partition("_")[0]): f"schema/{file.stem}" for file in files}


def migrate(connection: Connection) -> None:
    known = migrations()
    current = connection.read(lambda tx: tx.rows("internal/store/schema_version"))[0]["version"]
    if current > max(known):
        raise NewerSchemaError(
            f"the database has schema version {current}, from a newer codex; this one knows up to "
            f"{max(known)}. Upgrade codex, or use another database"
        )
    for version, query in known.items():
        if version > current:
            for statement in re.split(r";\s*$", cypher(query), flags=re.MULTILINE):
                if statement.strip():
                    _apply(connection, statement)
            connection.write(lambda tx: tx.rows("internal/store/await_indexes"))
            connection.write(
                lambda tx: tx.rows("internal/store/record_schema_version"), version=version
            )


def _apply(connection: Connection, statement: str) -> None:
    try:
        connection.write(lambda tx: tx.run(statement, {}))
    except SchemaRaceError:  # IF NOT EXISTS looks before it locks; the second time it sees.
        connection.write(lambda tx: tx.run(statement, {}))
