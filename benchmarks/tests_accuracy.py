"""How many of the test files that fail `impact --tests` names, and how many it names in all.

    python benchmarks/tests_accuracy.py PROJECT failures.json

`broken_functions.py` writes the failures. PROJECT gets a graph, which is dropped afterwards.
"""

import argparse
import json
from collections import Counter
from contextlib import closing
from pathlib import Path

from codex.analysis.impact import impact
from codex.session import Session
from codex.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("failures", type=Path)
    options = parser.parse_args()
    truth = json.loads(options.failures.read_text())
    every, total = set(truth["test_files"]), Counter[str]()
    with closing(Session(Settings.find(options.project.absolute()))) as session:
        for number, function in enumerate(truth["functions"]):
            path, failing = function["path"], set(function["failing"])
            target = f"{path}::{function['name']}"
            by_file = impact(session, path, sync=number == 0).data.affected
            answers = {
                "--tests": every.intersection(
                    impact(session, target, tests=True, sync=False).data.tests or ()
                ),
                "by file": every.intersection(each.id.removeprefix("file:") for each in by_file),
            }
            total["failing"] += len(failing)
            for name, answer in answers.items():
                total[f"{name} names"] += len(answer)
                total[f"{name} finds"] += len(answer & failing)
            named, missed = len(answers["--tests"]), sorted(failing - answers["--tests"])
            print(f"{target}: {len(failing)} fail, {named} named", *missed, flush=True)
        session.project.drop()
    print(f"{len(truth['functions'])} functions, {len(every)} test files: {dict(total)}")


if __name__ == "__main__":
    main()
