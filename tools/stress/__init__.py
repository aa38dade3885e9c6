"""Seeded accidents and bad input, to show that codex keeps its promises."""
