import os

from codex.sources.listing import Listing


def test_git_decides_what_is_ignored_except_in_the_folders_that_codex_owns(sandbox):
    for path in ("a.py", "gone.py", "build/b.py", "data/knowledge-feeds/f.json"):
        sandbox.write(path, "")
    sandbox.write(".gitignore", "build/\ndata/\n")
    sandbox.commit()
    (sandbox.root / "gone.py").unlink()
    sandbox.write("new.py", "")
    listing = Listing(sandbox.settings)
    assert listing.files == [".gitignore", "a.py", "new.py"]
    assert listing.under("data") == ["data/knowledge-feeds/f.json"]


def test_links_that_lead_out_and_undecodable_names_are_skipped_with_a_reason(sandbox, tmp_path):
    sandbox.write("a.py", "")
    (tmp_path / "secret.py").write_text("")
    (sandbox.root / "out.py").symlink_to(tmp_path / "secret.py")
    (sandbox.root / "in.py").symlink_to("a.py")
    (sandbox.root / "loop").symlink_to(".")
    os.mkfifo(sandbox.root / "pipe.py")
    sandbox.write(os.fsdecode(b"caf\xe9.py"), "")
    listing = Listing(sandbox.settings)
    assert listing.files == ["a.py", "in.py"]
    assert sorted(fault.file for fault in listing.skipped) == ["caf?.py", "loop", "out.py"]
