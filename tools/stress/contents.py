"""Random, valid files of every kind. Their names come from small pools, so that they collide."""

import gzip
import json
from collections.abc import Callable
from io import BytesIO
from random import Random
from typing import Any

from codex.model.document import write_document
from codex.model.records import entity, relationship

PYTHON = ("src/app/__init__.py", "src/app/core.py", "src/app/util.py", "src/core.py", "run.py")
TYPESCRIPT = ("web/main.ts", "web/lib.ts", "web/lib/index.ts", "web/view.tsx", "web/lib.js")
DOCUMENTS = ("README.md", "docs/guide.md", "docs/api/guide.md", "plans/0001-core/notes.md")
FILES = PYTHON + TYPESCRIPT + DOCUMENTS
PLAN_FOLDERS = ("plans/0001-core", "plans/0001-rival", "plans/0002-web", "plans/Done/0002-old")
STATES = ("GAP", "WIP", "PASS", "BLOCKED")

_AGENTS = ("000", "001", "0001#000", "0002#001", "0002", "0009#000")
_TAGS = ("auth", "Auth", "cache", "déjà vu")
_MODULES = ("app", "app.core", "app.util", "core", ".util", ".", "numpy", "os")
_SPECIFIERS = ("./lib", "./lib.js", "./view", "../main", "@/lib", "react")
_KINDS = ("documents", "implements", "depends_on", "references", "includes")


def some(random: Random, pool: tuple[str, ...], least: int = 0, most: int = 3) -> list[str]:
    return random.sample(pool, random.randint(least, min(most, len(pool))))


def agent(random: Random) -> str:
    fields = {
        "title": f"Task {random.randrange(4)}",
        "status": random.choice(STATES),
        "depends_on": some(random, _AGENTS),
        "files": some(random, (*FILES, "src/**", "web/", "src/app/*.py")),
        "tags": some(random, _TAGS),
        "features": some(random, ("1", "2")),
    }
    head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return f"---\n{head}---\n# Agent\nBlock: Agent {random.randrange(3)}\n"


def plan(random: Random) -> str:
    features = "".join(
        f"### #{random.randint(1, 3)}: {title}\nStatus: {random.choice(STATES)}\n"
        f"Files: `{random.choice(FILES)}`\n"
        for title in some(random, ("Login", "Cache", "Export"))
    )
    return f"---\ntitle: Plan {random.randrange(3)}\ntags: {some(random, _TAGS)}\n---\n{features}"


def checklist(random: Random) -> str:
    return "".join(
        f"- [{random.choice(' x-')}] {number}. Change `{random.choice(FILES)}`\n"
        for number in sorted(some(random, ("1", "1.1", "2", "3"), least=1))
    )


def beads(random: Random) -> str:
    issues = (
        {
            "id": key,
            "title": f"Mend {random.choice(FILES)}",
            "status": random.choice(("open", "in_progress", "closed")),
            "dependencies": [
                {"issue_id": key, "depends_on_id": other, "type": "blocks"}
                for other in some(random, ("bd-1", "bd-2", "bd-9"), most=1)
            ],
        }
        for key in some(random, ("bd-1", "bd-2", "bd-3"), least=1)
    )
    return "".join(f"{json.dumps(issue)}\n" for issue in issues)


def python(random: Random) -> str:
    imports = "".join(f"from {module} import core\n" for module in some(random, _MODULES))
    functions = "".join(
        f"def {name}():\n    return {random.choice(('core', 'load', 'core.load'))}()\n"
        for name in some(random, ("core", "load", "save"))
    )
    return imports + functions + random.choice(("", "tree = Tree('magnetics', 1)\n"))


def typescript(random: Random) -> str:
    return "".join(
        f"import {random.choice(('', 'type '))}{{ x }} from '{specifier}';\n"
        for specifier in some(random, _SPECIFIERS)
    )


def tsconfig(random: Random) -> str:
    target = random.choice(("web/*", "web/lib/*"))
    return json.dumps({"compilerOptions": {"baseUrl": ".", "paths": {"@/*": [target]}}})


def document(random: Random) -> str:
    layer = random.choice(("", "---\nlayer: vision\n---\n", "---\nlayer: architecture\n---\n"))
    forms = ("[see](/{})", "[see]({}#usage)", "`{}`", "[[guide]] {}", "[up](../{})")
    links = "\n\n".join(random.choice(forms).format(path) for path in some(random, FILES))
    return f"{layer}# {random.choice(('Usage', 'Design'))}\n\n{links}\n"


def _artifact(random: Random, path: str) -> dict[str, Any]:
    owner = random.choice(("red", "blue"))
    return {"id": path, "uri": path, "layer": "code", "owner": owner, "metadata": {owner: 1}}


def _link(random: Random, paths: list[str]) -> dict[str, Any]:
    source, target = random.sample(paths, 2)
    ends = {"id": f"{source}>{target}", "sourceId": source, "targetId": target}
    return ends | {"kind": random.choice(_KINDS), "confidence": random.choice((0.3, 0.8, 1))}


def snapshot(random: Random) -> str:
    paths = some(random, FILES, 2, 5)
    links = {link["id"]: link for link in (_link(random, paths) for _ in paths)}
    head = {"provider": random.choice(("ci", "lint")), "createdAt": "2025-01-02T03:04:05Z"}
    artifacts = [_artifact(random, path) for path in paths]
    return json.dumps(head | {"artifacts": artifacts, "links": list(links.values())})


def events(random: Random) -> str:
    paths = some(random, FILES, 2, 4)
    happenings = [{"kind": "artifact-upsert", "artifact": _artifact(random, p)} for p in paths]
    happenings += [{"kind": "link-upsert", "link": _link(random, paths)} for _ in paths]
    happenings += [
        {"kind": "artifact-remove", "artifactId": random.choice(FILES)},
        {"kind": "link-remove", "linkId": _link(random, paths)["id"]},
    ]
    return "".join(
        json.dumps({"sequenceId": f"evt-{number}", **event}) + "\n"
        for number, event in enumerate(happenings, random.randrange(40))
    )


def _occurrences(random: Random) -> dict[str, list[tuple[str, int]]]:
    """For each file, its symbols with their roles."""
    names = tuple(f"scip-python python app 1 `app`/{name}" for name in ("run().", "App#", "n."))
    return {
        path: [(symbol, random.choice((0, 1, 4))) for symbol in some(random, names, 1)]
        for path in some(random, PYTHON, 2)
    }


def scip_json(random: Random) -> str:
    documents = [
        {
            "relativePath": path,
            "occurrences": [{"range": [1, 0, 3], "symbol": s, "symbolRoles": r} for s, r in found],
        }
        for path, found in _occurrences(random).items()
    ]
    return json.dumps({"metadata": {"projectRoot": "file:///build"}, "documents": documents})


def scip_binary(random: Random) -> bytes:
    def field(number: int, value: bytes) -> bytes:
        size = len(value)
        length = [size] if size < 128 else [size & 127 | 128, size >> 7]
        return bytes([number << 3 | 2, *length]) + value

    index = field(1, field(3, b"file:///build"))
    for path, found in _occurrences(random).items():
        parts = (field(1, b"\1\0\3") + field(2, s.encode()) + bytes([24, r]) for s, r in found)
        index += field(2, field(1, path.encode()) + b"".join(field(2, part) for part in parts))
    return index


def lsif(random: Random) -> str:
    home, user = some(random, TYPESCRIPT, 2, 2)
    vertices: list[dict[str, Any]] = [
        {"label": "metaData", "version": "0.4.3", "projectRoot": "file:///build"},
        *({"label": "document", "uri": f"file:///build/{path}"} for path in (home, user)),
        *({"label": label} for label in ("range", "range", "resultSet", "definitionResult")),
    ]
    edges: list[dict[str, Any]] = [
        {"label": "next", "outV": 3, "inV": 5},
        {"label": "next", "outV": 4, "inV": 5},
        {"label": "textDocument/definition", "outV": 5, "inV": 6},
        {"label": "item", "outV": 6, "inVs": [3], "document": 1},
        {"label": "contains", "outV": 1, "inVs": [3]},
        {"label": "contains", "outV": 2, "inVs": [4]},
    ]
    return "".join(
        json.dumps({"id": number, "type": "edge" if "outV" in item else "vertex", **item}) + "\n"
        for number, item in enumerate(vertices + edges)
    )


def json_ld(random: Random) -> bytes:
    first, second = (f"file:{path}" for path in some(random, FILES, 2, 2))
    records = [
        entity(first, owner=random.choice(("red", "green")), evidence=["wiki.md:3"]),
        entity("concept:caching", name=random.choice(("Caching", "caching"))),
        entity("agent:0001#000", status=random.choice(STATES)),
        relationship(first, "DEPENDS_ON", second, confidence=random.choice((0.3, 1.0))),
        relationship("agent:0002#001", "MODIFIES", second),
    ]
    stream = BytesIO()
    write_document(random.sample(records, random.randint(1, 5)), "elsewhere", stream)
    return stream.getvalue()


def gzipped(random: Random) -> bytes:
    return gzip.compress(snapshot(random).encode(), mtime=0)


def named_graph(random: Random) -> str:
    ids = some(random, ("p53", "mdm2", "file:run.py", "agent:0001#000", "tag:auth"), 2, 4)
    nodes = [{"id": each, "name": f"Node {random.randrange(2)}", "size": 1} for each in ids]
    links = [
        {"source": each, "target": random.choice(ids), "label": label, "evidence": [label]}
        for each in ids
        for label in some(random, ("binds", "blocks"))
    ]
    return json.dumps({"nodes": nodes, "links": links})


def decisions(random: Random) -> str:
    pairs = ("['tag:auth', 'tag:cache']", "['feature:0001#1', 'feature:0002#2']")
    verdicts = zip(some(random, ("accepted", "rejected")), random.sample(pairs, 2), strict=False)
    return "version: 1\n" + "".join(f"{name}:\n  - pair: {pair}\n" for name, pair in verdicts)


def findings(random: Random) -> str:
    lines = (
        f"tools: {{rg: {random.choice(('available', 'unavailable'))}, gcc: 11.5.0}}",
        f"python: {{version: 3.1{random.randrange(3)}, packages: [numpy==1.26.4]}}",
        "mdsplus: {server: mds.example, trees: [magnetics]}",
        f"paths: [/common/data, {{path: /common/codes, exists: {random.random() < 0.5}}}]",
        f"notes: [Note {random.randrange(3)}]",
    )
    return "\n".join(some(random, lines, 1, 5)) + "\n"


def facility(random: Random) -> str:
    lines = (
        f"name: Site {random.randrange(2)}",
        f"discovery_roots: {some(random, ('/common/codes', '/common/data'))}",
        "data_systems: {mdsplus: {trees: [{source_name: shot, subtrees: [magnetics]}]}}",
        "knowledge:\n  tools: {grep: available}",
    )
    return "\n".join(some(random, lines, 1, 4)) + "\n"


def configuration(random: Random) -> str:
    tables = ('[inference]\nexclude = ["web/lib/"]\n', '[feeds]\nprefix = { "a.*" = "web" }\n')
    return "version = 1\n" + "".join(some(random, tables))


Content = Callable[[Random], str | bytes]
FEEDS: tuple[Content, ...] = (snapshot, events, scip_json, scip_binary, lsif, json_ld, gzipped)


def feed(random: Random) -> str | bytes:
    return random.choice(FEEDS)(random)


PLACES: dict[Content, tuple[str, ...]] = {
    agent: tuple(
        f"{folder}/agents/{name}.md"
        for folder in PLAN_FOLDERS
        for name in ("000-first.agent", "000-twin", "001-second.agent")
    ),
    plan: tuple(f"{folder}/plan.md" for folder in PLAN_FOLDERS),
    checklist: (".kiro/specs/login/tasks.md", "openspec/changes/cache/tasks.md"),
    beads: (".beads/issues.jsonl",),
    python: PYTHON,
    typescript: TYPESCRIPT,
    tsconfig: ("tsconfig.json", "web/tsconfig.json"),
    document: DOCUMENTS,
    feed: tuple(f"data/knowledge-feeds/{name}" for name in ("a.json", "ci.jsonl", "sub/a.json")),
    named_graph: ("data/graphs/cells.json", "data/graphs/paths.json"),
    decisions: ("data/entity-matches.yaml",),
    facility: ("facilities/lab.yaml", "facilities/ridge.yaml"),
    configuration: ("codex.toml",),
}
"""Where each kind of file may lie."""
