import pytest

from tests.helpers.model_server import PROTOCOLS, ModelServer


@pytest.fixture(params=PROTOCOLS)
def server(request, sandbox):
    with ModelServer(request.param) as server:
        sandbox.write("codex.toml", server.config)
        yield server
