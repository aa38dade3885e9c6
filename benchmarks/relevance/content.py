"""How often a file that answers a question is among the first five results.

python -m benchmarks.relevance.content FOLDER [--misses] [--keep] [--no-model]
"""

import argparse
import os
from contextlib import closing
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks.relevance.common import Example, examples, print_table
from codex.analysis.search import search
from codex.session import Session
from codex.settings import Settings

Ranks = dict[Example, float]


def rank(session: Session, question: Example, show_misses: bool) -> float:
    """Each result takes a place, whether or not its file was listed before."""
    results = search(session, question.left, sync=False).data.results
    endings = tuple(f"/{path}" for path in question.right.split())
    ranks = (place for place, at in enumerate(results, 1) if f"/{at.path}".endswith(endings))
    best = next(ranks, float("inf"))
    if show_misses and question.is_tuning and best > 5:
        print(f"{best}  {question.left}", *(found.id for found in results[:5]), sep="\n    ")
    return best


def embed_all(session: Session) -> None:
    first = search(session, "a first search", embed_all=True, sync=False)
    if "semantic" not in first.data.channels:
        raise SystemExit("\n".join(first.warnings))


def report(measured: dict[str, Ranks], questions: list[Example]) -> None:
    groups = {"all": questions, "measuring half": [q for q in questions if not q.is_tuning]}
    for question in questions:
        groups.setdefault(question.section, []).append(question)
    print_table(
        ["In the top five", *(f"{name} ({len(group)})" for name, group in groups.items()), "MRR"],
        [
            [
                name,
                *(str(sum(ranks[each] <= 5 for each in group)) for group in groups.values()),
                f"{mean(1 / each for each in ranks.values()):.2f}",
            ]
            for name, ranks in measured.items()
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds httpx/, yaml/, goldmark/ and jsoup/")
    parser.add_argument("--misses", action="store_true", help="list the tuning half's misses")
    parser.add_argument("--keep", action="store_true", help="keep the graphs for the next run")
    parser.add_argument("--no-model", action="store_true", help="measure only without the model")
    arguments = parser.parse_args()
    questions = examples("questions.txt")
    switches = {"without the model": "off"} | ({} if arguments.no_model else {"with it": "on"})
    measured: dict[str, Ranks] = {name: {} for name in switches}
    for repository in dict.fromkeys(question.section for question in questions):
        root = (arguments.folder / repository).resolve(strict=True)
        with closing(Session(Settings(root, f"relevance-{repository}", {}))) as session:
            session.sync()
            for name, switch in switches.items():
                with patch.dict(os.environ, CODEX_GRAPH_EMBEDDINGS=switch):
                    if switch == "on":
                        embed_all(session)
                    for question in questions:
                        if question.section == repository:
                            measured[name][question] = rank(session, question, arguments.misses)
            if not arguments.keep:
                session.project.drop()
    report(measured, questions)


if __name__ == "__main__":
    main()
