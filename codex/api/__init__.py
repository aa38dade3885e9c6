"""The parts of the Python API that `codex.workspace` puts together."""
