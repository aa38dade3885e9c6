import gzip
import os
import shutil

import pytest


@pytest.fixture(params=["gnu", "plain"])
def either_find(request, lab, monkeypatch):
    """Also with a `find` that, like those of BSD and BusyBox, has no -printf."""
    if request.param == "plain":
        lab.program(
            "find", f'case "$*" in *-printf*) exit 1;; esac; exec {shutil.which("find")} "$@"'
        )
        programs = shutil.move(lab.disk / "bin", lab.root)
        monkeypatch.setenv("PATH", f"{programs}:{os.environ['PATH']}")


def test_a_scan_lists_everything_but_the_excludes(lab, either_find):
    lab.configure(f"excludes: {{directories: [{lab.disk}/tmp/, .git], patterns: ['*.bak']}}")
    lab.put("a/one", "a/one.bak", "a/.git/config", "tmp/junk", "tmp2/kept")
    (lab.disk / "link").symlink_to("a")
    assert lab.survey()["state"] == "explored"
    paths = lab.paths()
    assert {name: entry["entry_type"] for name, entry in paths.items()} == {
        **dict.fromkeys(("a", "tmp2"), "directory"),
        **dict.fromkeys(("a/one", "tmp2/kept"), "file"),
        "link": "symlink",
    }
    assert paths["link"]["symlink_target"] == "a"
    assert "excluded by the configuration" in lab.refusal("explore", lab.disk / "tmp/deeper")


def test_a_path_is_explored_once_what_a_depth_limit_left_is_scanned(lab, either_find):
    lab.put("done/file", "deep/er/still/file")
    assert lab.survey("--depth", 2)["reason"] == "the depth limit of 2 was reached"
    states = {name: entry["state"] for name, entry in lab.paths().items()}
    assert states == {
        "done": "explored",
        "done/file": "explored",
        "deep": "partial",
        "deep/er": "unknown",
    }
    assert lab.do("manifest")["manifest"]["next"] == ["probe", f"scan {lab.disk}/deep/er"]
    lab.survey(path="deep/er")
    [explored] = lab.do("manifest")["manifest"]["directories"]["explored"]
    assert (explored["path"], explored["files"]) == (str(lab.disk), 2)


def test_scans_that_hit_the_entry_limit_carry_on_where_the_last_stopped(lab, either_find):
    lab.put(*(f"top/d{d}/f{f}" for d in range(3) for f in range(4)))
    assert lab.survey("--limit", 9)["reason"] == "the limit of 9 entries was reached"
    assert len(lab.paths()) == 9
    assert lab.state(lab.disk) == "partial"
    second = lab.survey("--limit", 12)
    assert (second["state"], second["already_known"], second["files"]) == ("explored", 1, 8)
    assert len(lab.paths()) == 16


def test_an_explored_or_skipped_directory_is_not_entered_again(lab):
    lab.put("seen[1]/a", "private/b", "new/c")
    lab.survey(path="seen[1]")
    lab.do("skip", lab.disk / "private")
    assert lab.survey()["files"] == 1
    assert lab.paths().keys() == {"seen[1]", "seen[1]/a", "private", "new", "new/c"}
    lab.do("explore")
    assert "was not listed" in lab.attempt("scan", lab.disk).err


def test_a_later_scan_retracts_what_has_gone(lab):
    lab.put("gone/deep/a", "stays/b", "stays/c", "swapped/d")
    lab.survey()
    for name in ("gone", "swapped"):
        shutil.rmtree(lab.disk / name)
    (lab.disk / "stays/c").unlink()
    lab.put("swapped", content="12345")
    lab.survey("--again")
    assert lab.paths().keys() == {"stays", "stays/b", "swapped"}
    assert lab.paths()["swapped"]["size_bytes"] == 5


def test_a_declared_path_that_does_not_exist_is_retracted(lab):
    names = ("ghost", "real/ghost", "real/link/inner", "real")
    lab.configure(f"discovery_roots: [{', '.join(str(lab.disk / name) for name in names)}]")
    lab.put("real/a", "elsewhere/inner/b")
    (lab.disk / "real/link").symlink_to("../elsewhere")
    lab.do("explore", lab.disk / "ghost")
    assert "does not exist" in lab.refusal("scan")
    lab.do("finish")
    lab.survey(path="real")
    directories = lab.do("manifest")["manifest"]["directories"]
    assert directories["missing"] == [f"{lab.disk}/ghost", f"{lab.disk}/real/ghost"]
    assert directories["unknown"] == [f"{lab.disk}/real/link/inner"]
    assert "ghost" not in lab.paths()


def test_a_forgotten_directory_is_unknown_again(lab):
    lab.put("a/one", "b/two", "b/three")
    lab.survey()
    lab.do("forget", lab.disk / "a")
    lab.do("forget", lab.disk / "b/two")
    assert lab.paths().keys() == {"b", "b/three"}
    assert lab.survey(path="a")["files"] == 1


def test_a_directory_that_find_complains_of_is_partial(lab, monkeypatch):
    lab.put("top/stale/a", "top/fine/b")
    complaint = f"echo \"find: '{lab.disk}/top/stale': Stale file handle\" >&2; exit 1"
    lab.program("find", f'{shutil.which("find")} "$@"; [ "$1" = / ] || {{ {complaint}; }}')
    monkeypatch.setenv("PATH", f"{lab.disk}/bin:{os.environ['PATH']}")
    assert lab.survey(path="top")["reason"] == "find: Stale file handle"
    assert [lab.state(lab.disk / "top" / name) for name in ("", "stale", "fine")] == [
        "partial",
        "partial",
        "explored",
    ]


def test_a_directory_that_cannot_be_read_is_unknown_and_not_suggested(lab, monkeypatch):
    lab.put("top/locked/a")
    if os.getuid() == 0:  # Root reads everything, so its find gives up that right.
        unprivileged = "setpriv --bounding-set=-dac_override,-dac_read_search"
        lab.program("find", f'exec {unprivileged} {shutil.which("find")} "$@"')
        monkeypatch.setenv("PATH", f"{lab.disk}/bin:{os.environ['PATH']}")
    (lab.disk / "top/locked").chmod(0)
    try:
        assert lab.survey(path="top")["state"] == "partial"
    finally:
        (lab.disk / "top/locked").chmod(0o700)
    assert lab.paths()["top/locked"]["state"] == "unknown"
    assert lab.do("manifest")["manifest"]["next"] == ["probe"]


def test_scripts_beyond_the_limit_leave_their_directory_partial(lab):
    lab.write("codex.toml", "[facility]\nscan_scripts = 1")
    lab.put("a.py", "b.py", content="import numpy")
    scanned = lab.survey()
    assert (scanned["scripts"], scanned["reason"]) == (1, "the limit of 1 scripts was reached")


def test_a_path_too_long_for_an_id_keeps_its_own_entity(lab):
    deep = "/".join(["d" * 250] * 10)
    lab.put(f"{deep}/a", f"{deep}/b")
    lab.survey("--depth", 20)
    files = [entry["path"] for entry in lab.paths().values() if entry["entry_type"] == "file"]
    assert sorted(files) == [f"{lab.disk}/{deep}/{name}" for name in "ab"]


@pytest.mark.parametrize("head", [b"", b'{"version": 1}\n'])
def test_a_listing_with_an_endless_line_is_refused(lab, head):
    lab.survey()
    (listing,) = lab.root.rglob("*.jsonl.gz")
    listing.write_bytes(gzip.compress(head + b" " * 17 * 2**20, 1))
    assert "limit of 16 MiB" in lab.refusal("status")
