"""Precision and recall of `codex resolve`, with every labelled pair in one workspace.

python -m benchmarks.relevance.resolution [--fit]
"""

import argparse
import json
import os
from collections.abc import Callable
from unittest.mock import patch

import numpy

from benchmarks.relevance.common import Example, examples, print_table, throwaway_session
from codex.analysis.query import query
from codex.analysis.resolution import names, resolve
from codex.analysis.resolution.results import DUPLICATE, SIMILAR
from codex.session import Session

Sides = dict[Example, list[tuple[str, str]]]

_RIDGE = 0.01
_NAMED = """
    MATCH (plan:Plan {project: $project})-[:CONTAINS]->(:Agent)-->(named)
    RETURN toInteger(plan.number) AS plan, named.id AS id, named.name AS name
"""


def is_same(pair: Example) -> bool:
    return pair.section.split()[1] == "same"


def write_workspace(session: Session, pairs: list[Example]) -> Sides:
    """Each side gets a plan of its own. Gives the ids and names of each pair's sides."""
    sides = [(pair.section.split()[0], side) for pair in pairs for side in (pair.left, pair.right)]
    for number, (kind, side) in enumerate(sides, 1):
        folder = session.settings.root / "plans" / f"{number:04}-p"
        (folder / "agents").mkdir(parents=True)
        name, _, text = side.partition(" :: ")
        feature = f"### #1: {name}\n\n{text}\n" if kind == "feature" else ""
        (folder / "plan.md").write_text(f"# Plan {number}\n\n{feature}", "utf-8")
        listed = json.dumps(["1" if feature else name])
        (folder / "agents" / "000.md").write_text(f"---\n{kind}s: {listed}\n---\n", "utf-8")
    named = {row["plan"]: (row["id"], row["name"]) for row in query(session, _NAMED).data.rows}
    return {pair: sorted([named[2 * n + 1], named[2 * n + 2]]) for n, pair in enumerate(pairs)}


def scores(session: Session, sides: Sides) -> dict[Example, float]:
    """A pair that the indexes never propose scores 0, and one that loads as one entity 1."""
    found = {(m.source, m.target): m.score for m in resolve(session).data.matches}
    return {
        pair: 1.0 if a == b else found.get((a, b), 0.0) for pair, ((a, _), (b, _)) in sides.items()
    }


def precision_and_recall(scored: dict[Example, float], threshold: float) -> list[str]:
    claimed = [pair for pair, score in scored.items() if score >= threshold]
    right, same = sum(map(is_same, claimed)), sum(map(is_same, scored))
    return [f"{right / max(of, 1):.2f} ({right}/{of})" for of in (len(claimed), same)]


def fit(session: Session, sides: Sides) -> dict[str, float]:
    """Ridge logistic regression on the tuning half, scaled to put 0.85 and 0.5 at its best cuts.

    Candidates that join the sides of two different pairs count as ordinary negatives.
    """
    tuning = [pair for pair in sides if pair.is_tuning and not pair.section.startswith("file")]
    entities = {entity_id for pair in tuning for entity_id, _ in sides[pair]}
    same = {(sides[pair][0][0], sides[pair][1][0]) for pair in tuning if is_same(pair)}
    matches = [
        match
        for match in resolve(session, threshold=0).data.matches
        if {match.source, match.target} <= entities and not match.signals.objection
    ]
    signals = [match.signals for match in matches]
    x = numpy.array([[1, s.words, s.meaning or 0, s.swapped] for s in signals], float)
    y = numpy.array([(match.source, match.target) in same for match in matches], float)
    weights = numpy.zeros(4)
    for _ in range(50):
        p = 1 / (1 + numpy.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + _RIDGE * numpy.eye(4)
        weights -= numpy.linalg.solve(curvature, x.T @ (p - y) + _RIDGE * weights)
    strict, loose = (best_cut(x @ weights, y, beta) for beta in (0.5, 1.0))
    weights[0] -= loose
    weights *= numpy.log(DUPLICATE / (1 - DUPLICATE)) / max(strict - loose, 1.0)
    return dict(zip(names.WITH_MODEL, weights.round(1).tolist(), strict=True))


def best_cut(scores: numpy.ndarray, truth: numpy.ndarray, beta: float) -> float:
    """The cut with the best F-score. A `beta` below 1 favours precision."""

    def f_score(cut: float) -> float:
        return float(truth[scores > cut].sum() / (beta**2 * truth.sum() + (scores > cut).sum()))

    levels = numpy.unique(scores)
    return float(max((levels[1:] + levels[:-1]) / 2, key=f_score))


def report(scored: dict[str, dict[Example, float]]) -> None:
    parts: dict[str, Callable[[Example], bool]] = {
        "measuring": lambda pair: not pair.is_tuning,
        "tuning": lambda pair: pair.is_tuning,
    }
    rows = []
    for half, belongs in parts.items():
        for setting, every in scored.items():
            some = {pair: score for pair, score in every.items() if belongs(pair)}
            figures = (precision_and_recall(some, least) for least in (DUPLICATE, SIMILAR))
            rows.append([half, setting, *(cell for both in figures for cell in both)])
    columns = [f"{what} at {least}" for least in (DUPLICATE, SIMILAR) for what in ("P", "R")]
    print_table(["Half", "Model", *columns], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="fit weights on the tuning half")
    fitting = parser.parse_args().fit
    with throwaway_session() as session:
        sides = write_workspace(session, examples("pairs.txt"))
        if not (first := resolve(session)).data.semantic:
            raise SystemExit("\n".join(first.warnings))
        if fitting:
            print("WITH_MODEL =", fit(session, sides))
            with patch.dict(os.environ, CODEX_GRAPH_EMBEDDINGS="off"):
                print("WITHOUT_MODEL =", fit(session, sides))
            return
        scored = {"with": scores(session, sides)}
        with patch.dict(os.environ, CODEX_GRAPH_EMBEDDINGS="off"):
            scored["without"] = scores(session, sides)
    print(f"{len(sides)} pairs, of which {sum(map(is_same, sides))} are the same thing.\n")
    report(scored)


if __name__ == "__main__":
    main()
