"""A Neo4j in a container, with the image and the settings of the team server."""

import secrets
from contextlib import contextmanager
from pathlib import Path

import yaml

COMPOSE = Path(__file__).parents[3] / "docker-compose.yml"


def configured():
    from testcontainers.community.neo4j import Neo4jContainer

    service = yaml.safe_load(COMPOSE.read_text())["services"]["neo4j"]
    container = Neo4jContainer(service["image"], password=secrets.token_hex(16), username="neo4j")
    for name, value in service["environment"].items():
        if "${" not in value:
            container.with_env(name, value)
    # Any free port, on loopback only.
    container.ports = dict.fromkeys(container.ports, ("127.0.0.1", None))
    return container


@contextmanager
def running():
    """Gives the variables that name it."""
    with configured() as container:
        yield {
            "NEO4J_URI": container.get_connection_url(),
            "NEO4J_USERNAME": container.username,
            "NEO4J_PASSWORD": container.password,
            "NEO4J_DATABASE": "neo4j",
        }
