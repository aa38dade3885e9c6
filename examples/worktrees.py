"""Two agents in git worktrees, and a collision that is caught before any merge.

`make demo` runs this. It works in a temporary folder, and leaves nothing behind.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CODE = Path(__file__).with_name("observatory") / "src"
CALIBRATION, ALERTS = "src/pipeline/calibration.py", "src/pipeline/alerts.py"
TASKS = {"Scale the darks": CALIBRATION, "Tune the alerts": ALERTS}
SCALE = "raw.seconds / dark.seconds"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "CODEX_GRAPH_PROJECT": "",
    "CODEX_GRAPH_AGENT": "",
    "CODEX_GRAPH_RESIDENT": "off",
}


def main(folder: Path) -> None:
    repository, darks, alerts = folder / "main", folder / "darks", folder / "alerts"
    make_repository(repository)
    say("Two agents each get a worktree, and claim a task. The tasks declare different files.")
    for number, worktree in enumerate((darks, alerts), 1):
        git(repository, "worktree", "add", "-b", worktree.name, str(worktree))
        codex(worktree, "claim", f"0001#00{number}", shown=False)

    say("Both get to work. The second also changes a line of the calibration, and commits nothing.")
    edit(darks / CALIBRATION, SCALE, "raw.seconds / max(dark.seconds, 1)")
    git(darks, "commit", "-am", "Allow for very short darks")
    edit(alerts / ALERTS, "0.5", "0.3")
    edit(alerts / CALIBRATION, SCALE, "1.0")
    codex(repository, "branches")

    say("Nothing is merged yet, and every checkout can already see where git would stop.")
    codex(repository, "check")

    say("The second agent does as the finding says, and leaves the file to the first.")
    print(f"alerts$ git restore {CALIBRATION}", flush=True)
    git(alerts, "restore", CALIBRATION)
    codex(repository, "check")

    # The next sync drops the graphs of removed worktrees.
    for worktree in (darks, alerts):
        git(repository, "worktree", "remove", "--force", str(worktree))
    codex(repository, "sync", shown=False, quiet=True)


def make_repository(root: Path) -> None:
    shutil.copytree(CODE, root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    tasks = root / "plans/0001-first-season/agents"
    tasks.mkdir(parents=True)
    for number, (title, file) in enumerate(TASKS.items(), 1):
        text = f"---\ntitle: {title}\nstatus: GAP\nfiles: [{file}]\n---\n"
        (tasks / f"00{number}-{Path(file).stem}.md").write_text(text)
    (root / "codex.toml").write_text(f'project = "{root.parent.name}"\n')
    git(root, "init", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-m", "Start")


def say(text: str) -> None:
    print(f"\n# {text}", flush=True)


def edit(file: Path, old: str, new: str) -> None:
    file.write_text(file.read_text().replace(old, new))


def git(folder: Path, *arguments: str) -> None:
    command = ["git", "-c", "user.name=Demo", "-c", "user.email=demo@example.invalid", *arguments]
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)


def codex(folder: Path, *arguments: str, shown: bool = True, quiet: bool = False) -> None:
    if not quiet:
        print(f"{folder.name}$ codex {shlex.join(arguments)}", flush=True)
    command = [sys.executable, "-m", "codex", *arguments]
    output = None if shown else subprocess.DEVNULL
    if code := subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdout=output).returncode:
        sys.exit(code)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="codex-demo-") as name:
        main(Path(name))
        codex(Path(name, "main"), "project", "drop", Path(name).name, shown=False, quiet=True)
