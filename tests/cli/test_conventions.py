import pytest

from codex.settings import Settings


class TestMistakes:
    @pytest.mark.parametrize(
        "arguments",
        [("nonsense",), ("sync", "--nonsense"), ("impact",), ("query", "x", "--param", "k")],
    )
    def test_bad_usage_is_exit_2_and_one_json_document(self, sandbox, arguments):
        outcome = sandbox.cli(*arguments, "--json")
        assert outcome.code == 2
        assert outcome.json == {"success": False, "error": outcome.json["error"], "code": "usage"}

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            (("show", "caf\udce9"), "caf\\udce9"),
            (("show", " "), "is empty"),
            (("query", "RETURN 1", "--timeout", "nan"), "time limit"),
            (("query", "RETURN $a", "--param", f"a={2**80}"), "cannot be sent"),
            (("convert", "/dev/null"), "no file or folder"),
            (("export-graph", "-o", "/proc/out.json"), "/proc/out.json: "),
        ],
    )
    def test_odd_arguments_get_their_cause(self, sandbox, arguments, cause):
        outcome = sandbox.cli(*arguments)
        assert outcome.code == 2
        assert cause in outcome.err

    def test_an_http_address_is_not_taken_for_the_database(self, sandbox, monkeypatch):
        monkeypatch.setenv("NEO4J_URI", "http://127.0.0.1:1")
        outcome = sandbox.cli("status")
        monkeypatch.undo()
        assert (outcome.code, "neo4j://host" in outcome.err) == (3, True)

    def test_a_mistyped_command_gets_a_suggestion(self, sandbox):
        assert "Did you mean `status`?" in sandbox.cli("statsu").err

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ('project = "a"\n[paths\n', "codex.toml:2: invalid TOML"),
            ("\n[pathz]\n", "codex.toml:2: unknown setting `pathz`"),
            ('[paths]\ndata = "d"\nplan = "p"\n', "codex.toml:3: in [paths]: unknown field `plan`"),
            ("[paths]\nplans = 3\n", "codex.toml:2: in [paths]: Expected `str`"),
            ("version = 2\n", "codex.toml:1: this codex reads version 1"),
        ],
    )
    def test_a_bad_setting_is_named_with_its_line(self, sandbox, text, message):
        sandbox.write("codex.toml", text)
        outcome = sandbox.cli("convert", sandbox.root)
        assert (outcome.code, outcome.out) == (2, "")
        assert message in outcome.err


class TestFindingTheWorkspace:
    def test_it_is_the_nearest_folder_upward_with_settings(self, sandbox, monkeypatch):
        sandbox.write("codex.toml", 'project = "named"\r\n'.encode("utf-16"))
        monkeypatch.chdir(sandbox.write("src/deep/a.py", "").parent)
        monkeypatch.delenv("CODEX_GRAPH_PROJECT", raising=False)
        found = Settings.find()
        assert (found.root, found.project) == (sandbox.root, "named")

    def test_folders_of_one_name_are_different_projects(self, tmp_path, monkeypatch):
        monkeypatch.delenv("CODEX_GRAPH_PROJECT", raising=False)
        folders = [tmp_path / parent / "app" for parent in "ab"]
        for folder in folders:
            folder.mkdir(parents=True)
        first, second = (Settings.find(folder).project for folder in folders)
        assert first != second
        assert first.startswith("app-")
