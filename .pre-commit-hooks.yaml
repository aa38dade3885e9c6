- id: codex-check
  name: codex check
  description: Find collisions, cycles, stale work, broken links and drift.
  entry: codex-graph check
  language: python
  pass_filenames: false
  # A deletion can break a link, and pre-commit matches no deleted file.
  always_run: true
- id: codex-guard
  name: codex guard
  description: Refuse a commit that changes the files of another agent.
  entry: codex-graph guard --staged --hook git
  language: python
  pass_filenames: false
  always_run: true
