import pytest

from tests.support.model_server import PROVIDERS, ModelServer, forget_real_models


@pytest.fixture(autouse=True)
def _no_real_model(monkeypatch, tmp_path):
    forget_real_models(monkeypatch, tmp_path)


@pytest.fixture(params=PROVIDERS)
def server(request, sandbox):
    with ModelServer(request.param) as server:
        sandbox.write("codex.toml", server.config)
        yield server
