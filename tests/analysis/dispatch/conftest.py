import pytest


@pytest.fixture
def agent(sandbox):
    """Writes `agent:PPPP#NNN`, given as `PPPP#NNN`. Lists of front matter are keywords."""

    def write(name, status="GAP", body="", folder="", **lists):
        plan, number = name.split("#")
        front = "".join(f"{key}: {list(values)}\n" for key, values in lists.items())
        path = f"plans/{folder}{plan}-p/agents/{number}.md"
        return sandbox.write(path, f"---\nstatus: {status}\n{front}---\n{body}")

    return write
