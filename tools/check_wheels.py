"""Checks that the lock installs from wheels alone on every platform and Python that we claim."""

import os
import subprocess
import sys
from itertools import product

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    "x86_64-pc-windows-msvc",
)
OLDEST_MACOS = "13.0"


def obstacle(python: str, platform: str, *extras: str) -> str:
    command = ["uv", "pip", "compile", "pyproject.toml", "--constraints", "requirements.lock"]
    command += ["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run([*command, *extras], env=environment, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def main() -> int:
    failed = False
    for python, platform in product(PYTHONS, PLATFORMS):
        verdict = "ok"
        if obstacle(python, platform, "--extra", "search"):
            cause = obstacle(python, platform)
            verdict, failed = cause or "ok, without embeddings", failed or bool(cause)
        print(f"Python {python} on {platform}: {verdict}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
