# Matches accepted and rejected with `codex resolve`. Commit this file.
version: 1
rejected:
  - pair: [tag:logging, tag:login]
