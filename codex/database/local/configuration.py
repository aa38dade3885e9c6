"""What the server is started with: memory, idle time and `neo4j.conf`."""

import math
import os
import re

import psutil

from codex.database.local.home import HOST, Home
from codex.database.local.record import Record
from codex.errors import UsageError

_MIB = 2**20
_HEAP_MIB = 2048
_PAGE_CACHE_MIB = 512
_IDLE_MINUTES = 60
_QUERY_SHARE = 0.6  # Neo4j lets all transactions together have 0.7 of the heap.

PRIVATE_SETTINGS = (
    "dbms.usage_report.enabled=false",
    "client.allow_telemetry=false",
    "server.bolt.telemetry.enabled=false",
    # LOAD CSV counts as a read, so a read-only query could otherwise open files and URLs.
    "dbms.security.allow_csv_import_from_file_urls=false",
    "internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0",
)


def neo4j_conf(home: Home, record: Record) -> str:
    bolt, http = f"{HOST}:{record.bolt_port}", f"{HOST}:{record.http_port}"
    settings = (
        "# Written by codex before each start.",
        f"server.default_listen_address={HOST}",
        "server.bolt.enabled=true",
        f"server.bolt.listen_address={bolt}",
        f"server.bolt.advertised_address={bolt}",
        "server.http.enabled=true",
        f"server.http.listen_address={http}",
        f"server.http.advertised_address={http}",
        "dbms.security.auth_enabled=true",
        f"dbms.security.http_static_content_security_policy_header={browser_policy(bolt)}",
        f"server.memory.pagecache.size={_page_cache()}m",
        f"db.memory.transaction.max={math.ceil(_heap() * _QUERY_SHARE)}m",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period=0",
        # Or it plans a query anew for each length of a list or text that is given to it.
        "internal.cypher.use_parameter_size=false",
        "db.tx_log.preallocate=false",
        "db.tx_log.rotation.retention_policy=false",
        *PRIVATE_SETTINGS,
        *home.release.settings,
        *os.environ.get("CODEX_GRAPH_NEO4J_CONF", "").splitlines(),
    )
    return "\n".join(settings) + "\n"


def browser_policy(bolt_address: str) -> str:
    """Keeps Neo4j Browser from calling any host but this server."""
    return (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; worker-src 'self' blob:; "
        f"connect-src 'self' ws://{bolt_address}; frame-ancestors 'none'"
    )


def java_options() -> list[str]:
    """No `ExitOnOutOfMemoryError`: Neo4j does not count the lists and strings that an expression
    builds, so any query can fill the heap, and only that query should end."""
    heap = _heap()
    return [
        f"-Xms{min(heap, 256)}m",
        f"-Xmx{heap}m",
        "-XX:+UseG1GC",
        "-XX:G1PeriodicGCInterval=120000",  # An idle server hands its heap back.
        "-Djava.awt.headless=true",
        "-Dfile.encoding=UTF-8",
        *(
            f"--add-opens=java.base/{package}=ALL-UNNAMED"
            for package in ("java.nio", "java.io", "sun.nio.ch")
        ),
    ]


def idle_seconds() -> float:
    """How long an unused server stays up; 0 is for ever."""
    given = os.environ.get("CODEX_GRAPH_IDLE_MINUTES", "").strip()
    try:
        minutes = float(given or _IDLE_MINUTES)
    except ValueError:
        minutes = math.nan
    if not 0 <= minutes < math.inf:
        raise UsageError(
            f"CODEX_GRAPH_IDLE_MINUTES must be a number of minutes, or 0 for never, not {given!r}"
        )
    return minutes * 60


def check_settings() -> None:
    """Refuse a bad setting now, not after a download."""
    _heap()
    _page_cache()
    idle_seconds()


def _heap() -> int:
    return _mebibytes("CODEX_GRAPH_NEO4J_HEAP", _HEAP_MIB, share=2)


def _page_cache() -> int:
    return _mebibytes("CODEX_GRAPH_NEO4J_PAGE_CACHE", _PAGE_CACHE_MIB, share=8)


def _mebibytes(setting: str, default: int, share: int) -> int:
    """The size that `setting` gives; else `default`, but at most 1/`share` of the memory."""
    if not (given := os.environ.get(setting, "").strip()):
        return min(default, psutil.virtual_memory().total // _MIB // share)
    found = re.fullmatch(r"(\d{1,7}(?:\.\d+)?) ?([mg])(?:i?b)?", given.lower())
    size = int(float(found[1]) * (1024 if found[2] == "g" else 1)) if found else 0
    if size < 1:
        raise UsageError(f"{setting} must be a size such as 512m or 4g, not {given!r}")
    return size
