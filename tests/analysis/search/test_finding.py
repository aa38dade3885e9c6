import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.analysis.search import search
from codex.analysis.search.settings import BUILT_IN
from tests.analysis.search.shop import ids, write_shop
from tests.helpers.plans import write_plan
from tests.helpers.workspace import Sandbox


@pytest.fixture(scope="module")
def shop(tmp_path_factory, connection):
    sandbox = write_shop(Sandbox(tmp_path_factory.mktemp("shop"), connection))
    sandbox.session.sync()
    yield sandbox
    sandbox.session.project.drop()


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("agent:0001#002", "agent:0001#002"),
        ("0001#002", "agent:0001#002"),
        ("0001#2", "feature:0001#2"),
        ("agent 1#2", "agent:0001#002"),
        ("Plan 1 agent 3", "agent:0001#003"),
        ("feature 1 of plan 0001", "feature:0001#1"),
        ("0001", "plan:0001"),
        ("0001-checkout", "plan:0001"),
        ("till", "plan:0001"),
        ("LEDGER schema", "agent:0001#000"),
        ('"Receipts"', "agent:0001#002"),
        (".\\src\\mail.ts", "file:src/mail.ts"),
        ("db/ledger.ts", "file:src/db/ledger.ts"),
        ("src/c++/a (1).ts", "file:src/c++/a (1).ts"),
        ("plans/0001-checkout/agents/003-pictures.agent.md", "agent:0001#003"),
        ("it", "tag:it"),
        ("What depends on the weather", "feature:0001#2"),
    ],
)
def test_an_exact_id_path_or_name_ranks_first(shop, text, first):
    best = search(shop.session, text).data.results[0]
    assert (best.id, best.explanation[0].channel) == (first, "exact")


@pytest.mark.parametrize("name", ["To be", "???"])
def test_a_name_without_an_indexed_word_is_found(sandbox, name):
    write_plan(sandbox, 1, "Basket", name)
    assert ids(sandbox, name)[0] == "feature:0001#2"


def test_a_relationship_may_be_asked_for_without_a_question(shop):
    asked = ids(shop, "what depends on 0001#000")
    assert ids(shop, "agents that depend on 0001#000") == asked != []
    assert ids(shop, "tasks that depend on task 0001#000") == asked


def test_each_result_that_lies_in_a_file_has_its_path(shop):
    paths = {text: search(shop.session, text).data.results[0].path for text in ("0001#003", "it")}
    assert paths == {"0001#003": "plans/0001-checkout/agents/003-pictures.agent.md", "it": None}


def test_an_absolute_path_is_read_from_the_workspace(shop):
    assert ids(shop, str(shop.root / "src" / "mail.ts"))[0] == "file:src/mail.ts"


@pytest.mark.parametrize("recipe", BUILT_IN)
def test_no_recipe_displaces_an_exact_match(shop, recipe):
    assert ids(shop, "src/mail.ts", recipe=recipe)[0] == "file:src/mail.ts"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("http", "file:src/parseHttpHeader.ts"),
        ("cached", "agent:0001#002"),
        ("thumb", "agent:0001#003"),
        ("app.config.ts", "agent:0001#001"),
        ("how do we charge a card?", "feature:0001#1"),
    ],
)
def test_words_are_found_inside_names_and_in_other_forms(shop, text, first):
    assert ids(shop, text)[0] == first


@pytest.mark.parametrize("text", ["zebra", "the", "*", "²", "project:*", "*:*"])
def test_text_that_matches_nothing_finds_nothing(shop, text):
    assert ids(shop, text) == []


@pytest.mark.parametrize(
    "text", ["a AND (ledger", 'ledger" OR', "NOT ledger", "/ledger\\", "-ledger~"]
)
def test_lucene_syntax_is_only_text(shop, text):
    assert "agent:0001#000" in ids(shop, text)[:2]


@settings(max_examples=20)
@given(st.text(st.characters() | st.sampled_from('"\\/#:*()[]^~ '), min_size=1).filter(str.strip))
def test_any_text_gives_descending_scores(shop, text):
    scores = [found.score for found in search(shop.session, text, sync=False).data.results]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what depends on 0001#000", ["agent:0001#001"]),
        ("What depends on 0001#001?", ["agent:0001#002"]),
        ("what does 0001#001 depend on", ["agent:0001#000"]),
        ("what blocks Receipts", ["agent:0001#001"]),
        ("who modifies src/mail.ts", ["agent:0001#002"]),
        ("what depends on 0001#002", []),
        ("impact of src/db/ledger.ts", ["agent:0001#000", "agent:0001#001", "agent:0001#002"]),
    ],
)
def test_a_question_about_relationships_follows_them_in_its_direction(shop, text, expected):
    assert ids(shop, text) == expected


def test_a_question_about_an_unknown_id_says_so(shop):
    answer = search(shop.session, "what depends on 0001#099")
    assert answer.data.results == ()
    assert answer.warnings == ("nothing has the id or path `0001#099`",)


def test_a_question_about_a_topic_falls_back_on_its_words(shop):
    assert "agent:0001#002" in ids(shop, "what uses caching")


def test_a_cut_list_of_related_entities_says_so(shop):
    answer = search(shop.session, "what is tagged shop", top=3)
    assert len(answer.data.results) == 3
    assert "more than these 3" in answer.warnings[0]


def test_the_graph_adds_neighbours_to_the_depth_of_the_recipe(shop):
    near, far = (ids(shop, "balances", recipe=name) for name in ("LEXICAL_FIRST", "BFS_EXPANSION"))
    assert near[0] == far[0] == "agent:0001#000"
    assert "agent:0001#001" in near
    assert "agent:0001#002" in set(far) - set(near)


def test_a_score_is_the_weighted_sum_of_reciprocal_ranks(shop):
    best = search(shop.session, "balances", recipe="LEXICAL_FIRST").data.results[0]
    assert [(part.channel, part.rank) for part in best.explanation] == [
        ("lexical", 1),
        ("graph", 1),
    ]
    assert best.score == pytest.approx(0.6 / 61 + 0.2 / 61, abs=1e-7)


def test_the_command_gives_json_and_explains(shop):
    outcome = shop.cli("search", "balances", "--top", "1", "--json")
    assert outcome.data["recipe"] == "HYBRID_BALANCED"
    assert [(r["id"], r["name"]) for r in outcome.data["results"]] == [
        ("agent:0001#000", "Ledger schema")
    ]
    assert outcome.json["warnings"] == [
        "the semantic channel is off: CODEX_GRAPH_EMBEDDINGS is off"
    ]
    assert "this DEPENDS_ON agent:0001#000" in shop.cli("search", "balances", "--explain").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "is empty"),
        (["a" * 2001], "longer than 2,000"),
        (["a", "--top", "0"], "from 1 to"),
        (["a", "--recipe", "FAST"], "there are: HYBRID_BALANCED"),
    ],
)
def test_bad_requests_are_refused(shop, arguments, cause):
    outcome = shop.cli("search", *arguments)
    assert outcome.code == 2
    assert cause in outcome.err


@pytest.mark.parametrize("name", ["the", '"\\*(', "数据"])
def test_any_name_of_a_project_can_be_searched(sandbox, name):
    # Punctuation keeps the name unique, and leaves the analyser nothing more to index.
    sandbox.project = name + sandbox.project[5:].translate(
        str.maketrans("0123456789abcdef", "!#$%&()*+,-/;<=>")
    )
    assert ids(write_shop(sandbox), "balances")[0] == "agent:0001#000"
