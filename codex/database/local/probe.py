"""Asking the server how it is, without the driver."""

from typing import Any

import psutil

from codex.database.local.home import DATABASE, HOST, USERNAME, Home
from codex.database.local.record import Record
from codex.errors import DatabaseError

_TIMEOUT_SECONDS = 60


def is_listening(record: Record) -> bool:
    """Whether both ports are the server's own. Only then may the password be sent to one."""
    return {record.bolt_port, record.http_port} <= _ports(record.pid, psutil.CONN_LISTEN)


def has_clients(record: Record) -> bool:
    return bool({record.bolt_port, record.http_port} & _ports(record.pid, psutil.CONN_ESTABLISHED))


def ask(home: Home, record: Record, statement: str) -> list[list[Any]] | None:
    """The rows of a query over HTTP, or None while the database cannot answer."""
    import httpx2

    try:
        response = httpx2.post(
            f"http://{HOST}:{record.http_port}/db/{DATABASE}/query/v2",
            json={"statement": statement},
            auth=(USERNAME, home.password()),
            timeout=_TIMEOUT_SECONDS,
            trust_env=False,  # No proxy may see the password.
        )
        if response.status_code == httpx2.codes.UNAUTHORIZED:
            raise DatabaseError(
                f"the local server refuses the password in {home.password_file}. If you changed "
                f"it, put the new one there. Otherwise {home.how_to_start_afresh()}"
            )
        rows: list[list[Any]] = response.json()["data"]["values"]
    except (OSError, httpx2.HTTPError, ValueError, KeyError):
        return None
    return rows


def _ports(pid: int, state: str) -> set[int]:
    try:
        sockets = psutil.Process(pid).net_connections("tcp")
    except psutil.Error:
        return set()
    return {each.laddr.port for each in sockets if each.laddr and each.status == state}
