"""The team server's file. No engine runs it here, so it is held to the local server's settings."""

from pathlib import Path

import yaml

from codex.database.local.configuration import PRIVATE_SETTINGS, browser_policy
from codex.database.local.home import RELEASES

COMPOSE = yaml.safe_load((Path(__file__).parents[3] / "docker-compose.yml").read_text())
SERVICE = COMPOSE["services"]["neo4j"]
SETTINGS = {
    name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
    for name, value in SERVICE["environment"].items()
}


def test_image_is_the_default_release():
    assert SERVICE["image"] == f"neo4j:{RELEASES[0].version}-community"


def test_it_is_as_private_as_the_local_server():
    assert set(PRIVATE_SETTINGS) <= {f"{name}={value}" for name, value in SETTINGS.items()}
    assert SETTINGS["dbms.security.http_static_content_security_policy_header"] == browser_policy(
        SETTINGS["server.bolt.advertised_address"]
    )
    assert [port.partition(":")[0] for port in SERVICE["ports"]] == ["127.0.0.1"] * 2


def test_password_has_no_default():
    assert SETTINGS["AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
