# Matches accepted and rejected with `codex resolve`. Commit this file.
version: 1
accepted:
  - pair: [tag:auth, tag:login]
    note: One idea
rejected:
  - pair: [feature:0001#1, feature:0001#2]
