import pytest

from codex.errors import InputError
from codex.support.versioned import VersionError, read_versioned, write_versioned


def test_a_file_opens_in_its_own_and_later_versions_only(tmp_path):
    write_versioned(path := tmp_path / "f", {"names": ["é"]}, 2)
    assert read_versioned(path, "f", dict, 2) == {"version": 2, "names": ["é"]}
    assert read_versioned(path, "f", dict, 3)["version"] == 2
    with pytest.raises(VersionError, match="f: this codex reads version 1, not 2"):
        read_versioned(path, "f", dict, 1)


def test_damage_is_named_with_its_line_and_cure(tmp_path):
    (path := tmp_path / "f").write_text('{"version": 1,\n"a": oops}')
    with pytest.raises(InputError, match=r"f:2: is damaged \(.*\): delete it"):
        read_versioned(path, "f", dict, 1, "delete it")
