import json

import pytest

from codex.errors import InputError
from codex.support import density


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(density, "MAX_JSON_VALUES", 4)


@pytest.mark.parametrize(
    "value", [[1, 2, 3, 4], {"a": [1, 2], "b": {}}, ['",,,[[[{{{,,,\\', ",,,,,,"], "," * 100]
)
def test_json_at_the_limit_passes_and_one_more_value_does_not(value):
    density.limit_json_values(json.dumps(value), "a.json")
    with pytest.raises(InputError, match=r"a\.json:3: .* limit of 4 values"):
        density.limit_json_values(json.dumps([value, 1, 2, 3, 4]), "a.json", 3)


def test_words_and_marks_are_tokens_and_space_is_none():
    assert not density.has_more_tokens("print( long_name )\n\n", 4)
    assert density.has_more_tokens("print(a, b)", 5)
