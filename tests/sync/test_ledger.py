from contextlib import closing

from codex.sync.ledger import Ledger


def test_closing_frees_the_file_even_while_a_traceback_keeps_a_query_alive(tmp_path):
    with closing(Ledger(tmp_path / "ledger")) as abandoned:
        abandoned.put("notices", [(1, "a"), (1, "b"), (1, "c")])
        unfinished = abandoned.db.execute("SELECT message FROM notices")
        assert unfinished.fetchone() == ("a",)
    with closing(Ledger(tmp_path / "ledger")) as ledger:
        ledger.db.execute("PRAGMA busy_timeout = 0")
        ledger.put("notices", [(2, "d")])
        ledger.commit()
        assert ledger.notices() == ["d"]
