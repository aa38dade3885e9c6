# Matches accepted and rejected with `codex resolve`. Commit this file.
version: 1
accepted:
  - pair: [tag:auth, tag:login]
