import pytest

from tests.helpers.model_server import PROVIDERS, ModelServer


@pytest.fixture(params=PROVIDERS)
def server(request, sandbox):
    with ModelServer(request.param) as server:
        sandbox.write("codex.toml", server.config)
        yield server
