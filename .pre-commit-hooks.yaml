- id: codex-check
  name: codex check
  description: Find collisions, cycles, stale work, broken links and drift.
  entry: codex-graph check
  language: python
  pass_filenames: false
  # A deletion can break a link, and pre-commit matches no deleted file.
  always_run: true
