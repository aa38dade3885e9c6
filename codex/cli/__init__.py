"""The `codex` command: a thin layer that parses arguments and prints answers."""
