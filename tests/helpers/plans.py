"""Plan files and feeds, written briefly."""

import json


def agent_path(plan, number):
    return f"plans/{plan:04}-work/agents/{number:03}-task.agent.md"


def write_agent(sandbox, plan, number, **fields):
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    text = f"---\ntitle: Task {number}\n{lines}---\n"
    return sandbox.write(agent_path(plan, number), text)


def write_plan(sandbox, plan, *features, **fields):
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    headings = "".join(f"### #{n}: {title}\n" for n, title in enumerate(features, 1))
    text = f"---\ntitle: Plan {plan}\n{lines}---\n{headings}"
    return sandbox.write(f"plans/{plan:04}-work/{plan:04}-work-plan.md", text)


def snapshot(links, layers=None, **artifact_fields):
    """`links` are (source, kind, target[, confidence]); a file is code unless `layers` says not."""
    paths = sorted({path for link in links for path in (link[0], link[2])} | set(layers or ()))
    return {
        "label": "test",
        "artifacts": [
            {"id": path, "uri": path, "layer": (layers or {}).get(path, "code"), **artifact_fields}
            for path in paths
        ],
        "links": [
            {"sourceId": source, "kind": kind, "targetId": target, "confidence": (*rest, 1)[0]}
            for source, kind, target, *rest in links
        ],
    }


def write_feed(sandbox, links, layers=None, name="feed", **artifact_fields):
    content = snapshot(links, layers, **artifact_fields)
    return sandbox.write(f"data/knowledge-feeds/{name}.json", content)
