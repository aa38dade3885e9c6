// description: Source files depend on each other in a circle.
// severity: info
UNWIND $code_cycles AS found
WITH found.members AS members, found.cycle AS cycle
RETURN
  'code cycle: '
    + reduce(text = substring(cycle[0].source, size('file:')), step IN cycle[..12] |
      text + ' → ' + substring(step.target, size('file:')))
    + CASE WHEN size(cycle) > 12 THEN ' → … (' + size(cycle) + ' steps)' ELSE '' END
    + CASE WHEN size(members) > size(cycle)
      THEN ', in a tangle of ' + size(members) + ' files' ELSE '' END AS message,
  members AS entities,
  [step IN cycle | coalesce(
    head([place IN step.evidence WHERE 'file:' + place STARTS WITH step.source + ':']),
    substring(step.source, size('file:'))
  )] AS evidence,
  'Move what these files share into one of its own, or make an import type-only.' AS fix,
  cycle
