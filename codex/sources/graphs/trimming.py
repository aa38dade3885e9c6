"""Cuts a graph down to what can be drawn."""

from collections import Counter

from codex.sources.graphs.merge import Graph


def most_connected(graph: Graph, limit: int) -> Graph:
    """At most `limit` nodes, the starting ones first, with the links among them."""
    nodes, links = graph["nodes"], graph["links"]
    if len(nodes) > limit:
        degree = Counter(link[end] for link in links for end in ("source", "target"))
        ranked = sorted(nodes, key=lambda n: (not n.get("isStartingNode"), -degree[n["id"]]))
        nodes = ranked[:limit]
        kept = {node["id"] for node in nodes}
        links = [link for link in links if link["source"] in kept and link["target"] in kept]
    return {"nodes": nodes, "links": links}
