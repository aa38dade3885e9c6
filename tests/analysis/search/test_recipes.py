import pytest

from codex.analysis.search import search
from codex.analysis.search.router import route
from codex.analysis.search.settings import Recipe, find_recipe
from codex.errors import InputError
from tests.analysis.search.shop import ids, write_shop


@pytest.mark.parametrize(
    ("text", "recipe"),
    [
        ("plan 42", "LEXICAL_FIRST"),
        ("src/a.ts", "LEXICAL_FIRST"),
        ("parseHeader", "LEXICAL_FIRST"),
        ("how does login work", "SEMANTIC_FIRST"),
        ("features similar to login", "NODE_HYBRID_RRF"),
        ("what depends on 0042#000", "EDGE_HYBRID_RRF"),
        ("what breaks if I change src/a.ts?", "BFS_EXPANSION"),
        ("session cache", "HYBRID_BALANCED"),
    ],
)
def test_the_form_of_the_text_chooses_the_recipe(text, recipe):
    assert route(text).recipe == recipe


def test_a_recipe_of_the_users_can_be_the_default(sandbox):
    write_shop(sandbox).write(
        "codex.toml", '[search]\nrecipe = "words"\n[search.recipes.words]\nsemantic = 0\ngraph = 0'
    )
    answer = search(sandbox.session, "balances")
    assert (answer.data.recipe, answer.data.channels, answer.warnings) == (
        "words",
        ("lexical",),
        (),
    )
    assert [found.id for found in answer.data.results] == ["agent:0001#000"]


def test_words_stand_in_for_meaning_when_a_recipe_has_nothing_else(sandbox):
    write_shop(sandbox).write("codex.toml", "[search.recipes.meaning]\nlexical = 0\ngraph = 0")
    assert ids(sandbox, "balances", recipe="meaning") == ["agent:0001#000"]


def test_a_changed_built_in_recipe_keeps_its_other_values(sandbox):
    sandbox.write("codex.toml", "[search.recipes.bfs-expansion]\ndepth = 5")
    expected = ("BFS_EXPANSION", Recipe(0.1, 0.2, 0.7, 5, 0.5))
    assert find_recipe(sandbox.settings, "Bfs_Expansion") == expected


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("depth = 99", "<= 6"),
        ("lexcal = 1", "unknown field `lexcal`"),
        ("graph = nan", "graph"),
        ("lexical = 0\nsemantic = 0\ngraph = 0", "at least one weight"),
    ],
)
def test_a_bad_recipe_is_named_with_its_line(sandbox, values, cause):
    sandbox.write("codex.toml", f'[search]\nrecipe = "mine"\n[search.recipes.mine]\n{values}')
    with pytest.raises(InputError, match=cause) as raised:
        search(sandbox.session, "anything")
    assert (raised.value.file, raised.value.line) == ("codex.toml", 3)
