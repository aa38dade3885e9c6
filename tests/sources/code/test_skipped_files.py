import pytest


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        ("m.py", b"import a\0\1", "m.py: skipped: it is binary"),
        ("m.md", "word " * 500_000, "m.md: skipped: it is too large"),
        ("m.js", "require('./a');" * 500, "m.js: skipped: it is minified"),
        ("m.min.js", "require('./a')", "m.min.js: skipped: it is minified"),
        ("m.py", "import a\ndef broken(:\n", "m.py:2: is not valid Python"),
        ("m.ts", "import './a'\nfunction cut() {\n", "m.ts:2: has a syntax error"),
        ("m.ts", "@@@ ### !!!", "m.ts:1: has a syntax error"),
        ("m.ts", "(\n" * 50_000, "m.ts: leaves more than 5,000 brackets open"),
    ],
    ids=["binary", "huge", "packed", "named minified", "python", "cut off", "garbled", "deep"],
)
def test_a_file_is_skipped_with_its_reason_and_stops_no_other(infer, path, content, reason):
    found = infer({path: content, "sound.py": "import a"}, "a.py", "a.js")
    (notice,) = found.notices
    assert notice.startswith(reason)
    assert (found.links(path), list(found.links("sound.py"))) == ({}, ["a.py"])


def test_one_long_string_is_not_minified_code(infer):
    found = infer({"m.js": f"import './a'\nconst icon = '{'QUJD' * 2000}'"}, "a.js")
    assert list(found.links("m.js")) == ["a.js"]


def test_files_that_are_neither_code_nor_documents_pass_in_silence(infer):
    found = infer({"logo.png": b"\0", "tool": b"\0", "list.json": "[1", "data/a.md": "[x](gone)"})
    assert (found.records, found.notices) == ([], ())


def test_an_excluded_file_is_not_read_but_can_be_linked_to(infer):
    files = {"codex.toml": "[inference]\nexclude = ['vendor/']", "vendor/a.py": "def ("}
    found = infer(files | {"m.py": "import vendor.a"})
    assert (list(found.links("m.py")), found.notices) == (["vendor/a.py"], ())


def test_inference_can_be_switched_off(infer):
    assert infer({"codex.toml": "[inference]\nenabled = false"}, "a.py").records == []


@pytest.mark.parametrize("setting", ["exclude = 'a'", "exclude = ['!']", "layers.top = ['a']"])
def test_a_wrong_setting_is_refused(sandbox, setting):
    sandbox.write("codex.toml", f"[inference]\n{setting}")
    outcome = sandbox.cli("sync")
    assert outcome.code == 2
    assert "codex.toml:" in outcome.err
    assert "in [inference]" in outcome.err


def test_a_symlink_does_not_lead_out_of_the_workspace(infer, sandbox, tmp_path):
    (tmp_path / "outside.py").write_text("import a")
    (sandbox.root / "m.py").symlink_to(tmp_path / "outside.py")
    found = infer({}, "a.py")
    assert found.file("m.py") is None
    assert "leads out of the workspace" in found.notices[0]
