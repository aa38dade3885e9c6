"""Precision and recall of definitions and uses, by a compiler's answers. It needs no database.

    python benchmarks/symbols_accuracy.py --corpus FOLDER --sources FOLDER [LANGUAGE...] [--show N]

The corpus holds `score.py` and an oracle, `LANGUAGE.json.gz`, for each language. An oracle names
its repository and commit, whose files must be in `SOURCES/LANGUAGE`. Exits 1 below the target.

    python benchmarks/symbols_accuracy.py --index FILE --sources FOLDER

compares the uses in any project with those in its SCIP index.
"""

import argparse
import runpy
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from codex.settings import Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan

PRECISION = 0.95
RECALL = dict.fromkeys(("python", "typescript", "go", "java", "c"), 0.85) | {
    "rust": 0.75,
    "cpp": 0.75,
}


def predicted(root: Path, every_file: set[str] | None = None) -> dict[str, list[list[Any]]]:
    """The functions and types in the graph of `root`, and the uses of confidence 0.5 or more."""
    found = scan(Settings.find(root), {})
    symbols, uses = {}, []
    kinds = ("type", "method") if every_file is None else ("type", "method", "term")
    with read_offline(found, found.sources) as reading:
        for message in reading.unreadable:
            print(f"    unreadable: {message}")
        for record in reading.records:
            if record["type"] == "File" and every_file is not None:
                every_file.add(record["path"])
            elif record["type"] == "Symbol" and record.get("kind") in kinds:
                name = record["name"].rpartition(".")[2]
                symbols[record["id"]] = [record["path"], record.get("line"), name]
            elif record.get("relation") == "USES" and record["confidence"] >= 0.5:
                user = record["source"].removeprefix("file:")
                if record["target"] in symbols:
                    uses.append([user, *symbols[record["target"]]])
    return {"definitions": list(symbols.values()), "uses": uses}


def measure(language: str, corpus: Path, root: Path, show: int) -> bool:
    scorer = runpy.run_path(str(corpus / "score.py"))
    oracle = scorer["load"](corpus / f"{language}.json.gz")
    started = time.process_time()
    scores = scorer["score"](oracle, predicted(root), loose=True)
    print(f"{language}: {oracle['repo']}, {time.process_time() - started:.1f} s of CPU time")
    lines = {
        (user, home, name): line
        for (user, home, _, name), line in zip(oracle["uses"], oracle["use_lines"], strict=True)
    }
    for name in ("definitions", "uses", "pairs"):
        score = scores[name]
        figures = "  ".join(f"{key} {score[key]:6.1%}" for key in ("precision", "recall", "f1"))
        print(f"  {name:12} {figures}  wrong {len(score['wrong'])}  missed {len(score['missed'])}")
        for label in ("wrong", "missed") if show and name != "pairs" else ():
            for row in score[label][:: max(1, len(score[label]) // show)][:show]:
                line = lines.get((row[0], row[1], row[-1]))
                print(
                    f"      {label}: {row[0]}{f':{line}' if line else ''}", *filter(None, row[1:])
                )
    uses = scores["uses"]
    return bool(uses["precision"] >= PRECISION and uses["recall"] >= RECALL.get(language, 0.85))


def against_index(index: Path, root: Path, show: int) -> bool:
    """Uses of functions and types. An index says nothing where its indexer knew no type."""
    with tempfile.TemporaryDirectory() as scratch:
        feeds = Path(scratch, "data", "knowledge-feeds")
        feeds.mkdir(parents=True)
        shutil.copy(index, feeds)
        indexed = predicted(Path(scratch), every_file=(files := set()))
    ours = predicted(root)
    judged = {(path, name) for path, _, name in ours["definitions"]}
    found, expected = (
        {
            (user, home, name)
            for user, home, _, name in each["uses"]
            if (home, name) in judged and files.issuperset((user, home))
        }
        for each in (ours, indexed)
    )
    precision, recall = (len(found & expected) / (len(each) or 1) for each in (found, expected))
    print(f"{len(expected):,} uses  precision {precision:.1%}  recall {recall:.1%}")
    for label, rows in (("extra", found - expected), ("missed", expected - found)):
        for row in sorted(rows)[:: max(1, len(rows) // show)][:show] if show else ():
            print(f"    {label}:", *row)
    return precision >= PRECISION and recall >= RECALL["python"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("languages", nargs="*", default=list(RECALL))
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--index", type=Path)
    parser.add_argument("--sources", type=Path, required=True)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list N errors of a kind")
    given = parser.parse_args()
    if given.index:
        return 0 if against_index(given.index, given.sources.resolve(), given.show) else 1
    if not given.corpus:
        parser.error("give --corpus or --index")
    results = [
        measure(language, given.corpus, (given.sources / language).resolve(), given.show)
        for language in given.languages
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
