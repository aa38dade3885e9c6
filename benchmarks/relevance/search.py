"""Mean reciprocal rank in the top 10, for each channel and recipe.

python -m benchmarks.relevance.search PLANS_FOLDER [--floors] [--misses]
"""

import argparse
import os
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks.relevance.common import Example, examples, print_table, throwaway_session
from codex.analysis.search import search
from codex.analysis.search.settings import BUILT_IN
from codex.session import Session

# The graph channel has nothing to start from but what the lexical one finds.
CHANNELS = {
    "lexical alone": {"lexical": 1, "semantic": 0, "graph": 0},
    "semantic alone": {"lexical": 0, "semantic": 1, "graph": 0},
    "graph alone": {"lexical": 0, "semantic": 0, "graph": 1},
}
FLOORS = (0.1, 0.2, 0.3, 0.4, 0.6, 0.7)


def reciprocal_rank(session: Session, query: Example, recipe: str | None) -> float:
    results = search(session, query.left, recipe=recipe, sync=False).data.results
    ranks = (rank for rank, found in enumerate(results, 1) if found.id in query.right.split())
    return 1 / next(ranks, float("inf"))


def report(session: Session, queries: list[Example], show_misses: bool) -> None:
    def measure(recipe: str | None) -> dict[Example, float]:
        return {query: reciprocal_rank(session, query, recipe) for query in queries}

    measured = {name: measure(name) for name in (*CHANNELS, *BUILT_IN)} | {"router": measure(None)}
    with patch.dict(os.environ, CODEX_GRAPH_EMBEDDINGS="off"):
        measured["router, without the model"] = measure(None)
    groups = {"all": queries, "measuring half": [each for each in queries if not each.is_tuning]}
    for query in queries:
        groups.setdefault(query.section, []).append(query)
    print_table(
        ["MRR", *(f"{name} ({len(group)})" for name, group in groups.items())],
        [
            [name, *(f"{mean(map(ranks.__getitem__, group)):.2f}" for group in groups.values())]
            for name, ranks in measured.items()
        ],
    )
    for query, rank in measured["router"].items():
        if show_misses and query.is_tuning and rank < 1:
            print(f"{rank:.2f}  {query.left}")


def report_floors(session: Session, queries: list[Example]) -> None:
    tuning = [query for query in queries if query.is_tuning]
    rows = []
    for name in ("SEMANTIC_FIRST", "NODE_HYBRID_RRF"):
        rows.append([name])
        for floor in FLOORS:
            tables = {"search": {"recipes": {name: {"similarity_floor": floor}}}}
            session.settings = replace(session.settings, tables=tables)
            rows[-1].append(f"{mean(reciprocal_rank(session, q, name) for q in tuning):.2f}")
    print_table(["MRR on the tuning half, by floor", *map(str, FLOORS)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plans", type=Path, help="the plans/ folder of limps")
    parser.add_argument("--floors", action="store_true", help="try similarity floors")
    parser.add_argument("--misses", action="store_true", help="list the tuning half's misses")
    arguments = parser.parse_args()
    queries = examples("queries.txt")
    with throwaway_session({"search": {"recipes": CHANNELS}}) as session:
        shutil.copytree(arguments.plans, session.settings.root / "plans")
        first = search(session, "a first search embeds", embed_all=True)
        if "semantic" not in first.data.channels:
            raise SystemExit("\n".join(first.warnings))
        labelled = sorted({each for query in queries for each in query.right.split()})
        described = session.project.rows("entities/describe", ids=labelled)[0]["entities"]
        if absent := set(labelled) - {entity[0] for entity in described}:
            raise SystemExit(f"these plans lack labelled ids: {', '.join(sorted(absent))}")
        if arguments.floors:
            report_floors(session, queries)
        else:
            report(session, queries, arguments.misses)


if __name__ == "__main__":
    main()
