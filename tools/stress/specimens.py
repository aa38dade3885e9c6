"""Valid files that use the spellings which the random ones leave out, for spoiling."""

import json

from codex.model.document import context

AGENT = """\
---
title: Master darks
status: wip
created: 2025-01-02
updated: 3 March 2025
depends: [1-3, 0002#001, "plan:0002", ./001-second.agent.md]
blocks: 4, 5
files:
  - "src/{app,lib}/**/*.[ch]"
  - {path: src/core.py, action: create, repo: other}
features: ["#1", F1.1, 0002#1]
facility: lab
requires: [rg]
trees: [magnetics]
aliases: [darks]
concepts: [Caching]
extra: {deep: [1, 2]}
---
# Agent 0: Darks [[Caching]]
"""
AGENT_WITHOUT_FRONT_MATTER = """\
# Agent 1: Flats

**Status:** PASS
Depend on: Agents 0-2 and 5
Block: Agent 4
Own: `src/app/core.py`, `web/`
Features: #1, #3
<!-- Own: `hidden.py` -->
"""
PLAN = """\
---
name: Core
status: active
depends_on: [0002, 0002-web]
---
## Feature 1b: Login
Status: `WIP`
#### F1.1: Cache
### #2 Export [[docs/guide|the guide]]
"""
DOCUMENT = """\
---
layer: requirements
---
# Guide {#top}
[a](../src/core.py#L3-L9) [b][ref] ![c](<../a b.png>) <a href="api/guide.md#usage">d</a>
[[README#Usage|e]] `app.core` `src/app/` [f](https://example.invalid/x?y=%20) [g](#top)

[ref]: ../web/lib.ts "Title"
"""
PYTHON = """\
import importlib, numpy as np, app.util
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from ..core import *
name = "magnetics"
def read(shot):
    importlib.import_module(".util", __package__)
    return MDSplus.Tree(name, shot), connection.openTree(f"shot", shot)
"""
COMPONENT = """\
<script lang="ts">
import x, { type y } from "@/lib"; export * from "./view"; import "#own"; import "shop/a";
const z = require("./lib.js"), w = await import(`./lib/index`);
</script>
"""
PACKAGE = {
    "name": "shop",
    "main": "./web/main.ts",
    "workspaces": ["web/*"],
    "imports": {"#own": {"default": "./web/lib.ts"}},
    "exports": {".": ["./web/main.ts"], "./*": {"import": "./web/*.ts"}},
}
TSCONFIG = {
    "extends": ["./web/tsconfig.json"],
    "references": [{"path": "./web"}],
    "compilerOptions": {"baseUrl": ".", "rootDir": "web", "paths": {"@/*": ["web/*"]}},
}
FINDINGS = """\
python: {version: 3.10, path: /usr/bin/python3, packages: [numpy==1.26.4, {name: h5py}]}
os: {name: Rocky Linux, version: 9.10, kernel: 5.14}
module_system: {available: yes, type: lmod, loaded_modules: [gcc]}
compilers: [gcc 11.5.0, {name: ifort, available: no}]
tools: {available: [grep], rg: unavailable, fd: {path: /bin/fd, version: 9, category: search}}
mdsplus: {server: mds.example, trees: [{name: shot, signal_count: 12, subtrees: [magnetics]}]}
paths: {data: [/common/data], /old: {exists: false}}
tree: {path: /common, node_type: dir, size: 4096, children: [a.py, {name: b, children: [c]}]}
notes: [No scheduler]
shot_ranges: [{first: 1, last: 9}]
"""
FACILITY = """\
facility: lab
name: The lab
hostnames: [a.example]
nice_level: 10
paths: {data: [/common/data], code: [/common/codes]}
excludes: {directories: [/tmp, .git], patterns: ["*.bak"]}
known_systems: {mdsplus: {server: mds.example, setup_commands: [module load mds], trees: [shot]}}
exploration_hints: [Start small]
knowledge:
""" + "".join(f"  {line}\n" for line in FINDINGS.splitlines())
CONFIGURATION = """\
version = 1
project = "shop"
[paths]
plans = "plans"
facilities = "facilities"
data = "data"
[inference]
exclude = ["vendor/**"]
python_roots = ["src"]
max_file_bytes = 100000
layers = { vision = ["README.md"] }
[feeds]
root = "/build"
prefix = { "*.json" = "web" }
[facility]
folder = "data/facilities"
lease_seconds = 60
"""
ARTIFACT = {
    "type": "application/vnd.knowledge-graph",
    "title": "Kinases",
    "content": {
        "nodes": [{"id": 1, "name": "A", "group": 2, "metadata": {"a": [1]}}, {"id": "tag:auth"}],
        "edges": [{"source": {"id": 1}, "target": "tag:auth", "label": "binds", "evidence": [{}]}],
    },
}
SNAPSHOT = {
    "metadata": {"provider": "ci", "projectRoot": "file:///build"},
    "artifacts": [
        {"path": "/build/a.py", "hash": "1", "lastSynchronizedAt": "2025-01-02", "language": "py"},
        {"id": 7, "uri": "https://example.invalid/spec", "layer": "vision", "metadata": {"a": 1}},
    ],
    "links": [
        {"sourceId": 7, "targetPath": "a.py", "kind": "documents", "metadata": {"rationale": "r"}}
    ],
}
FOREIGN_JSON_LD = {
    "@context": {"c": context()["@vocab"], "needs": {"@id": "c:DEPENDS_ON", "@type": "@id"}},
    "@id": "urn:codex:other:file:a.py",
    "@type": "c:File",
    "c:name": {"@value": "a.py"},
    "needs": [{"@id": "urn:codex:other:file:b.py", "c:layer": "code"}],
}

SPECIMENS: tuple[tuple[str, str], ...] = (
    ("plans/0001-core/agents/000-first.agent.md", AGENT),
    ("plans/0001-core/agents/000-first.agent.md", AGENT_WITHOUT_FRONT_MATTER),
    ("plans/0001-core/plan.md", PLAN),
    ("docs/guide.md", DOCUMENT),
    ("src/app/core.py", PYTHON),
    ("src/read.m", "name = 'magnetics'; % A comment\nmdsopen(name, 1);\n"),
    ("web/page.vue", COMPONENT),
    ("package.json", json.dumps(PACKAGE)),
    ("tsconfig.json", json.dumps(TSCONFIG)),
    (".gitmodules", '[submodule "vendor"]\n\tpath = vendor/lib\n'),
    ("facilities/lab.yaml", FACILITY),
    ("findings.yaml", FINDINGS),
    ("codex.toml", CONFIGURATION),
    ("data/graphs/cells.json", json.dumps(ARTIFACT)),
    ("data/knowledge-feeds/a.json", json.dumps(SNAPSHOT)),
    ("data/knowledge-feeds/a.json", json.dumps(FOREIGN_JSON_LD)),
)
