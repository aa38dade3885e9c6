"""Programs for those who work on codex. They are not shipped."""
