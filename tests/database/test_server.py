import socket
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from codex.database import local as localdb
from codex.database import migrations
from codex.database.connection import QueryError
from codex.database.migrations import NewerSchemaError, migrate
from codex.sync import run
from tests.helpers.plans import write_agent


class TestQueries:
    def test_columns_keep_their_order_and_parameters_are_typed(self, sandbox):
        cypher = "RETURN $z AS z, $a AS a, $project AS p, date('2026-01-02') AS d"
        data = sandbox.cli("query", cypher, "--param", "z=3", "--param", "a=0042", "--json").data
        assert list(data["rows"][0].items()) == [
            ("z", 3),
            ("a", "0042"),
            ("p", sandbox.project),
            ("d", "2026-01-02"),
        ]

    def test_nodes_and_relationships_come_back_as_json(self, sandbox):
        write_agent(sandbox, 1, 0, files=["a.ts"])
        (row,) = sandbox.rows("MATCH (a:Agent {project: $project})-[r:MODIFIES]->(f) RETURN *")
        assert row["a"]["labels"] == ["Agent", "Entity"]
        assert (row["r"]["source"], row["r"]["target"]) == ("agent:0001#000", "file:a.ts")

    @pytest.mark.parametrize(
        "cypher",
        [
            "CREATE (:Tag)",
            "MATCH (n {project: $project}) DETACH DELETE n",
            "CREATE INDEX refused FOR (n:Tag) ON (n.name)",
            "LOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
            "TERMINATE TRANSACTION 'neo4j-transaction-0'",
            "CALL dbms.killConnection('bolt-none')",
        ],
    )
    def test_anything_but_reading_the_graph_is_refused(self, sandbox, cypher):
        outcome = sandbox.cli("query", cypher, "--json")
        assert (outcome.code, outcome.json["code"]) == (2, "bad_query")
        assert "allowed" in outcome.json["error"]

    def test_a_syntax_error_points_into_the_users_own_text(self, sandbox):
        outcome = sandbox.cli("query", "RETURN 1 +* 2")
        assert outcome.code == 2
        assert "column 11" in outcome.err
        assert "EXPLAIN" not in outcome.err

    def test_a_query_is_stopped_at_its_time_limit(self, sandbox):
        endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)"
        outcome = sandbox.cli("query", endless, "--timeout", 0.5)
        assert (outcome.code, "time limit" in outcome.err) == (2, True)


class TestSchema:
    def test_a_newer_schema_is_refused(self, connection, monkeypatch):
        migrate(connection)
        monkeypatch.setattr(migrations, "migrations", lambda: {0: "schema/none"})
        with pytest.raises(NewerSchemaError, match="Upgrade codex"):
            migrate(connection)

    def test_commands_that_apply_one_statement_at_once_all_succeed(self, connection):
        name = f"test_{uuid4().hex}"
        statement = f"CREATE INDEX {name} IF NOT EXISTS FOR (n:Schema) ON (n.{name})"
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda _: migrations._apply(connection, statement), range(6)))
        made = connection.read(lambda tx: tx.run("SHOW INDEXES YIELD name", {}))
        connection.write(lambda tx: tx.run(f"DROP INDEX {name}", {}))
        assert {"name": name} in made

    def test_versions_count_up_from_one(self):
        versions = list(migrations.migrations())
        assert versions == list(range(1, len(versions) + 1))


def test_threads_that_share_a_connection_each_get_their_own_error(connection):
    def attempt(number):
        with pytest.raises(QueryError, match="by zero"):
            connection.read(lambda tx: tx.run("RETURN 1 / $zero", {"zero": 0}))
        return connection.read(lambda tx: tx.run("RETURN $n AS n", {"n": number}))[0]["n"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(attempt, range(400))) == list(range(400))


class TestAnotherServer:
    def test_an_unreachable_one_is_exit_3(self, sandbox, monkeypatch):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{unused.getsockname()[1]}")
            outcome = sandbox.cli("status", "--json")
        monkeypatch.undo()
        assert (outcome.code, outcome.json["code"]) == (3, "database_unavailable")

    @pytest.mark.parametrize("send", [False, True])
    def test_private_facility_slots_are_sent_only_when_asked(self, sandbox, monkeypatch, send):
        monkeypatch.setattr(run, "uses_local_server", lambda: False)
        sandbox.write("codex.toml", f"[database]\nsend_private = {str(send).lower()}\n")
        sandbox.write("facilities/lab.yaml", "ssh_host: gate.example\ndiscovery_roots: [/secret]\n")
        answer = sandbox.session.sync()
        stored = str(sandbox.graph())
        assert "facility:lab" in stored
        assert ("gate.example" in stored, "secret" in stored) == (send, send)
        assert ("send_private" in str(answer.warnings)) is not send

    def test_routing_works_with_a_named_database(self, sandbox, monkeypatch):
        write_agent(sandbox, 1, 0)
        given = sandbox.cli("db", "env", "--json").data
        for name, value in given.items():
            monkeypatch.setenv(name, value.replace("bolt://", "neo4j://"))
        monkeypatch.setattr(localdb, "is_local", lambda uri: False)
        assert sandbox.cli("status", "--json").data["entities"]["Agent"] == 1
