import pytest

from codex.errors import InputError
from codex.sources.signals.imas import unit_form
from codex.sources.signals.mappings import read_mappings

HEAD = "version: 1\ndictionary: 4.1.1\nmappings:\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("version: 2\nmappings: []", 1, "upgrade"),
        ("- a", 1, "key: value"),
        (HEAD + "- signal: a\n", 4, "has no `imas`"),
        (HEAD + "- signal: a\n  imas: nothing", 5, "must be a path"),
        (HEAD + "- signal: a\n  imas: a/b\n  shots: 9-1", 6, "ends before"),
        (HEAD + "- signal: a\n  imas: a/b\n  shots: 1,000", 6, "must be a range"),
        (HEAD + '- signal: "\\results::te"\n  imas: a/b', 4, "double the backslash"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        list(read_mappings(text, "m.yaml"))
    assert (raised.value.file, raised.value.line) == ("m.yaml", line)


def test_a_misspelt_key_is_a_warning():
    notice, _ = read_mappings(HEAD + "- signal: a\n  imas: a/b\n  untis: A", "m.yaml")
    assert (notice.line, "`untis` is ignored" in notice.message) == (6, True)


def test_units_are_compared_by_meaning_and_never_converted():
    groups = ["m^-3 m**-3 1/m3 m⁻³ m-3", "m/s m.s^-1", "- 1", "A amps", "kA", "mV", "MV", "Hz 1/s"]
    forms = [set(map(unit_form, group.split())) for group in groups]
    assert [len(each) for each in forms] == [1] * len(groups)
    assert len(set().union(*forms)) == len(groups)
