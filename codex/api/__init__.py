"""The parts of the Python API that `codex.api.workspace` puts together."""
