"""Every spelling of an arrow, and what makes none."""

import pytest

OTHER, SCHEMA = "agent:0001#010", "agent:0042#003"


def siblings(*numbers):
    return {f"agent:0001#{number:03}" for number in numbers}


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        *((text, OTHER) for text in ("10", "010", '"010"', '"#010"', "Agent 10", "010_other")),
        *(
            (text, OTHER)
            for text in ("010_other.agent.md", "./010_other.agent.md", "[[010_other]]")
        ),
        *(
            (text, SCHEMA)
            for text in ("0042#003", "0042#3", "agent:0042#003", "0042-Graph Store#3")
        ),
        ("../../0042-Graph Store/agents/003-schema.md", SCHEMA),
        ("0042@old#003", "agent:0042@old#003"),
        *((text, "plan:0042") for text in ("0042", "0042-Graph Store", "plan:0042", "Plan 42")),
        ("plans/0042-Graph Store/", "plan:0042"),
        ("../0042-Graph Store/0042-Graph Store-plan.md", "plan:0042"),
        ("0042-old", "plan:0042@old"),
    ],
)
def test_a_reference_resolves(read_agent, typed, target):
    found = read_agent(f"depends_on: {typed}")
    assert set(found.targets("DEPENDS_ON")) == {target}
    assert "placeholder" not in found.entities[target]


@pytest.mark.parametrize(
    ("typed", "target"),
    [("7", "agent:0001#007"), ("0099-x", "plan:0099"), ("the auth", "agent:0001#the auth")],
)
def test_what_nothing_defines_is_a_placeholder(read_agent, typed, target):
    assert read_agent(f"depends: {typed}").entities[target]["placeholder"] is True


def test_four_digits_are_a_sibling_when_one_is_named_so(read):
    found = read({"0001-a/agents/1000.md": "x", "0001-a/agents/000.md": "---\ndepends: 1000\n---"})
    assert set(found.targets("DEPENDS_ON")) == {"agent:0001#1000"}


def test_the_keys_of_dependencies_are_united(read_agent):
    front = "depends: 1, 2\nDependsOn:\n  - 3\ndependencies: [4-5]\nexternal_depends_on: 0042"
    edges = read_agent(front).targets("DEPENDS_ON")
    assert set(edges) == siblings(1, 2, 3, 4, 5) | {"plan:0042"}
    assert edges["agent:0001#003"]["evidence"] == ["plans/0001-first/agents/000-task.md:4"]


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("Depend on: Agent 1 for 3 things", siblings(1)),
        ("Depend on: Agents 001-003", siblings(1, 2, 3)),
        ("**Depends on:** Agents 1–2, 4 and 5", siblings(1, 2, 4, 5)),
        ("- **Depend on**: Agent 1 + Agent 2 (before Agent 9)", siblings(1, 2)),
        ("Depend on: 001, 002", siblings(1, 2)),
        ("Depend on: Agent 3 of plan 0042", {SCHEMA}),
        ("Depend on: `0042#003` and plan 0042", {SCHEMA, "plan:0042"}),
        ("Depend on: **none** but Agent 2 may help", set()),
        ("Depend on: 3 new libraries", set()),
        ("This will depend on: Agent 2, see plan 0042 and `src/a.py`", set()),
        ("````\n```\nDepend on: Agent 2\n````", set()),
        ("- ~~~\n  Depend on: Agent 2\n  ~~~\nDepend on: Agent 3", siblings(3)),
        ("<!--\nDepend on: Agent 2\n-->", set()),
    ],
)
def test_a_labelled_line_is_the_fallback(read_agent, line, targets):
    assert set(read_agent(body=line).targets("DEPENDS_ON")) == targets


def test_front_matter_wins_key_by_key(read_agent):
    found = read_agent("depends_on: []", "Depend on: Agent 1\nBlock: Agent 2\nOwn: `a.py`")
    assert not found.targets("DEPENDS_ON")
    assert found.targets("BLOCKS")["agent:0001#002"]["confidence"] == 0.4
    assert set(found.targets("MODIFIES")) == {"file:a.py"}


def test_declared_blocks_are_certain(read_agent):
    assert read_agent("blocks: [10]").targets("BLOCKS")[OTHER]["confidence"] == 1


@pytest.mark.parametrize(
    ("front", "body"),
    [('features: [1, "#2", 3B, F4.1]', ""), ("", "Features: #1-#2, #3b and F4.1 (phase 5)")],
)
def test_features_are_numbers_of_the_own_plan(read_agent, front, body):
    wanted = {f"feature:0001#{number}" for number in ("1", "2", "3b", "4.1")}
    assert set(read_agent(front, body).targets("IMPLEMENTS")) == wanted


def test_paths_have_one_spelling(read_agent):
    found = read_agent(r"files: [./src/a.ts, src//a.ts, src\a.ts, lib/, 'app/[id]/page.tsx']")
    assert set(found.targets("MODIFIES")) == {"file:src/a.ts", "file:lib", "file:app/[id]/page.tsx"}
    assert "pattern" not in found.entities["file:app/[id]/page.tsx"]


def test_a_file_may_have_an_action_and_a_repo(read_agent):
    found = read_agent("files:\n- {path: a.py, action: Create, repo: web}\n- b.py (delete)")
    actions = {key: edge["action"] for key, edge in found.targets("MODIFIES").items()}
    assert actions == {"file:web:a.py": "create", "file:b.py": "delete"}
    assert [found.entities["file:web:a.py"][slot] for slot in ("repo", "path")] == ["web", "a.py"]


def test_only_backticked_paths_on_a_line_are_files(read_agent):
    found = read_agent(body="Own: `a.py` (create), `parse()`, b.py\nFiles: `src/*`")
    assert set(found.targets("MODIFIES")) == {"file:a.py", "file:src/*"}


def test_tags_and_concepts(read_agent):
    found = read_agent('tags: [Auth, "#a/b"]\nconcepts: Hot  Cache', "[[other idea]]")
    assert set(found.targets("TAGGED_WITH")) == {"tag:auth", "tag:a/b"}
    assert set(found.targets("REFERENCES")) == {"concept:hot cache"}


def test_a_wiki_link_is_a_concept_unless_it_names_a_file(read_agent):
    body = "[[Caching|it]] [[003-schema]] [[010_other]] [[0042-Graph Store]] `[[code]]` ![[a.png]]"
    assert set(read_agent(body=body).targets("REFERENCES")) == {"concept:caching"}


def test_facility_needs(read_agent):
    found = read_agent("facility: EPFL\nrequires: [rg, R]\ntrees: TCV_SHOT")
    assert set(found.targets("USES")) == {"facility:epfl", "tree:epfl#tcv_shot"}
    assert set(found.targets("REQUIRES")) == {"tool:epfl#rg", "tool:epfl#R"}


def test_a_facility_is_spelled_as_its_file_is(sandbox, read_agent):
    sandbox.write("facilities/JET.yaml", "description: A tokamak")
    found = read_agent("facility: jet")
    assert set(found.targets("USES")) == {"facility:JET"} == found.ids("Facility")
