"""The archive of classes that shortens later starts, made by the real Java from a short list."""

from zipfile import ZipFile

import pytest

from codex.database.local import archive
from codex.database.local.configuration import java_options
from codex.database.local.java import find_java


@pytest.fixture
def home(empty_home, tmp_path, monkeypatch):
    """As a server without an archive leaves it, in the middle of a line."""
    monkeypatch.setattr(archive, "_PRIORITY", 0)  # Other tests would starve it.
    ZipFile(jar := tmp_path / "a b.jar", "w").close()
    empty_home.conf.mkdir(parents=True)
    archive.prepare(empty_home, java_options(), [jar])
    [listing] = archive.server_options(empty_home)
    lines = ["java/lang/Object id: 0", f"@lambda-proxy {'x' * 5000}", "java/lang/String id:"]
    (empty_home.folder / listing.partition("=")[2]).write_text("\n".join(lines))
    return empty_home


def is_used(home):
    return "-XX:SharedArchiveFile=classes.jsa" in archive.server_options(home)


def test_it_is_made_once_and_goes_when_damaged(home):
    java, file = find_java().executable, home.folder / "classes.jsa"
    archive.refresh(home, java)
    assert is_used(home)
    made = file.stat().st_mtime_ns
    archive.refresh(home, java)
    assert file.stat().st_mtime_ns == made

    with file.open("r+b") as stream:
        stream.seek(100_000)
        stream.write(b"damage" * 100)
    archive.refresh(home, java)
    assert not is_used(home)


def test_nothing_is_left_when_the_server_ends_first(home):
    archive.refresh(home, find_java().executable, is_wanted=lambda: False)
    assert [file.name for file in home.folder.iterdir()] == ["conf"]


def test_folders_and_paths_that_a_class_path_cannot_spell_stay_out(tmp_path):
    jars = [tmp_path / name for name in ("a b.jar", "a:b.jar", "é.jar")]
    for jar in jars:
        jar.touch()
    assert list(filter(archive.can_hold, [*jars, tmp_path])) == jars[:1]
