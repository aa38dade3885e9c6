import json

import pytest

from codex.analysis.resolution import resolve
from tests.analysis.resolution.plans import matches, overlaps, write_agent, write_features

SAME = [
    ("Add caching layer", "Implement a caching layer"),
    ("Paginate invoices", "Invoice pagination"),
    ("DB migrations", "Database migration"),
    ("Front-end build", "frontend BUILD"),
]
DIFFERENT = [
    ("Add a search box", "Remove the search box"),
    ("Import calendars", "Export calendars"),
    ("Convert YAML to TOML", "Convert TOML to YAML"),
    ("Move to Node 20", "Move to Node 22"),
    ("Pin a message", "Unpin a message"),
    ("Bindings for C++", "Bindings for C#"),
]
BOTH = [["feature:0001#1", "feature:0002#1"]]


@pytest.fixture(autouse=True)
def without_the_model(monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")


@pytest.mark.parametrize("embeddings", ["on", "off"])
def test_rewordings_are_duplicates_and_opposites_are_not(sandbox, monkeypatch, embeddings):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", embeddings)
    write_features(sandbox, *(title for pair in SAME + DIFFERENT for title in pair))
    duplicates = {pair for pair, match in matches(sandbox).items() if match.verdict == "duplicate"}
    assert duplicates == set(map(frozenset, SAME))


def test_a_paraphrase_needs_the_model_and_survives_a_crowded_index(new_sandbox, monkeypatch):
    sandbox, crowd = new_sandbox(), new_sandbox()
    pair = ("Shrink uploaded photos", "Compress the images that users submit")
    write_features(sandbox, *pair)
    answer = resolve(sandbox.session, threshold=0)
    assert answer.data.matches == ()
    assert "semantic channel is off" in answer.warnings[0]

    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "on")
    headings = (f"### #{n}: {pair[n % 2]} {n}\n" for n in range(80))
    crowd.write("plans/0001-p/plan.md", "\n".join(headings))
    assert crowd.cli("search", "photos").code == 0
    signals = matches(sandbox, threshold=0)[frozenset(pair)].signals
    assert signals.words == 0
    assert signals.meaning > 0.55


def test_a_stored_match_explains_itself_and_feeds_the_check(sandbox):
    write_features(sandbox, *SAME[1])
    assert overlaps(sandbox) == []
    graph = sandbox.graph()
    for _ in range(2):
        resolve(sandbox.session)
    (row,) = sandbox.rows("MATCH (:Feature {project: $project})-[s:SIMILAR_TO]->() RETURN s")
    assert row["s"]["rationale"] == "words 1.00"
    assert json.loads(row["s"]["metadata"])["words"] == 1
    assert overlaps(sandbox) == BOTH
    assert sandbox.graph() == graph


def test_a_match_lasts_exactly_as_long_as_its_texts(sandbox):
    write_features(sandbox, *SAME[1])
    resolve(sandbox.session)
    sandbox.write("plans/0001-p/plan.md", f"# Plan\n\nMoved down.\n\n### #1: {SAME[1][0]}\n")
    assert overlaps(sandbox) == BOTH
    write_features(sandbox, "Something else")
    assert overlaps(sandbox) == []


def test_shared_files_raise_the_score(sandbox):
    pair = ("Order export wizard", "Order export")
    write_features(sandbox, *pair)
    before = matches(sandbox)[frozenset(pair)]
    for plan in (1, 2):
        write_agent(sandbox, plan, features=["1"], files=["src/orders.ts"])
    after = matches(sandbox)[frozenset(pair)]
    assert after.score > before.score
    assert "neighbours 1.00 (1 shared)" in after.rationale


def test_tags_and_concepts_match_within_their_class(sandbox):
    tags = ["auth", "team/size/large", "team/ios", "monitoring"]
    write_agent(sandbox, 1, tags=tags, concepts=["load balancing", "authentication"])
    tags = ["authentication", "team/size/small", "team/billing", "monitorring"]
    write_agent(sandbox, 2, tags=tags, concepts=["balancing of loads"])
    assert set(matches(sandbox)) == {
        frozenset(("auth", "authentication")),
        frozenset(("monitoring", "monitorring")),
        frozenset(("load balancing", "balancing of loads")),
    }


def test_one_file_under_two_paths(sandbox):
    sandbox.write("lib/real.ts", "")
    short = ["src/config.ts", "lib/real.ts", "README.md", "ui/view.ts", "docs/Guide.md", "a/b.ts"]
    write_agent(sandbox, 1, files=[*short, "x/a/b.ts"])
    long = ["packages/app/src/config.ts", "packages/app/mysrc/config.ts", "vendor/lib/real.ts"]
    write_agent(sandbox, 2, files=[*long, "app/README.md", "a/ui/view.ts", "b/ui/view.ts"])
    write_agent(sandbox, 3, files=["docs/guide.md"])
    assert {pair: match.verdict for pair, match in matches(sandbox).items()} == {
        frozenset(("src/config.ts", "packages/app/src/config.ts")): "duplicate",
        frozenset(("docs/Guide.md", "docs/guide.md")): "duplicate",
        frozenset(("ui/view.ts", "a/ui/view.ts")): "similar",
        frozenset(("ui/view.ts", "b/ui/view.ts")): "similar",
    }


def test_names_full_of_syntax_stay_text(sandbox):
    titles = ['a AND (b" OR \\', "The", "???", "缓存层", "x" * 900]
    write_features(sandbox, *titles, titles[0], titles[3])
    assert set(matches(sandbox)) == {frozenset([titles[0]]), frozenset([titles[3]])}


def test_an_empty_workspace_has_no_matches(sandbox):
    for options in (["--no-sync"], []):
        assert sandbox.cli("resolve", "--json", *options).data["matches"] == []
