import json
import os
import tomllib

import pytest

EVERY_TOOL = [word for tool in ("claude", "cursor", "codex", "git") for word in ("--agent", tool)]


def contents(sandbox):
    return {path: path.read_bytes() for path in sandbox.root.rglob("*") if path.is_file()}


def test_set_up_keeps_what_the_files_hold_and_can_be_repeated(sandbox):
    sandbox.commit()
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]}
    sandbox.write(".claude/settings.json", {"model": "é", "hooks": {"PreToolUse": [theirs]}})
    sandbox.write(".mcp.json", b'\xef\xbb\xbf{"mcpServers": {"other": {"command": "x"}}}')
    sandbox.write(".codex/config.toml", "# Ours.\n[mcp_servers.other]\ncommand = 'x'")
    sandbox.write("AGENTS.md", b"# Rules\r\n")
    (sandbox.root / "CLAUDE.md").symlink_to("AGENTS.md")
    hook = sandbox.write(".git/hooks/pre-commit", "#!/usr/bin/env bash\nexec lint\n")
    assert sandbox.cli("init", *EVERY_TOOL).code == 0

    def read(name):
        return (sandbox.root / name).read_bytes().decode()

    settings = json.loads(read(".claude/settings.json"))
    kept, ours = settings["hooks"]["PreToolUse"]
    assert (settings["model"], kept) == ("é", theirs)
    assert ours["hooks"][0]["command"].endswith("codex-graph guard --hook claude")
    assert list(json.loads(read(".mcp.json"))["mcpServers"]) == ["other", "codex-graph"]
    assert list(tomllib.loads(read(".codex/config.toml"))["mcp_servers"]) == [
        "other",
        "codex-graph",
    ]
    assert read(".codex/config.toml").startswith("# Ours.")
    assert json.loads(read(".cursor/hooks.json"))["version"] == 1
    assert read("AGENTS.md").startswith("# Rules\r\n\r\n<!-- codex-graph -->\r\n")
    assert read("AGENTS.md").count("Start with `claim`") == 1
    assert hook.read_text().splitlines()[::2] == ["#!/usr/bin/env bash", "exec lint"]
    assert os.access(hook, os.X_OK)
    before = contents(sandbox)
    assert sandbox.cli("init", *EVERY_TOOL, "--json").data["written"] == []
    assert contents(sandbox) == before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".cursor/hooks.json", "{\n// a comment\n}", "hooks.json:2"),
        (".claude/settings.json", '{"hooks": []}', "settings.json"),
        (".codex/config.toml", "mcp_servers = {}", "config.toml"),
        (".git/hooks/pre-commit", "#!/usr/bin/python3\n", "guard --staged"),
    ],
)
def test_a_file_that_cannot_be_added_to_stops_it_all(sandbox, name, text, cause):
    sandbox.commit()
    sandbox.write(name, text)
    before = contents(sandbox)
    outcome = sandbox.cli("init", *EVERY_TOOL)
    assert (outcome.code, cause in outcome.err, contents(sandbox)) == (2, True, before)


def test_nothing_is_written_outside_the_repository(sandbox, tmp_path):
    sandbox.commit()
    (outside := tmp_path / "outside").mkdir()
    (sandbox.root / ".cursor").symlink_to(outside)
    (sandbox.root / "CLAUDE.md").symlink_to(".git/description")
    sandbox.git("config", "core.hooksPath", str(outside))
    for tool in ("cursor", "claude", "git"):
        assert "outside the repository" in sandbox.cli("init", "--agent", tool).err
    assert list(outside.iterdir()) == []
