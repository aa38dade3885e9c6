// description: Tasks or plans wait for each other, so none of them can finish.
// severity: error
UNWIND $plan_cycles AS found
WITH found.members AS members, found.cycle AS cycle
RETURN
  'circular dependency: '
    + reduce(text = cycle[0].source, step IN cycle[..12] |
      text + coalesce(' (as part of ' + step.through + ')', '') + ' → ' + step.target)
    + CASE WHEN size(cycle) > 12 THEN ' → … (' + size(cycle) + ' steps)' ELSE '' END
    + CASE WHEN size(members) > size(cycle)
      THEN ', in a tangle of ' + size(members) ELSE '' END AS message,
  members AS entities,
  [step IN cycle | head(step.evidence)] AS evidence,
  CASE WHEN any(step IN cycle WHERE step.through IS NOT NULL)
    THEN 'A task waits for all that its plan does: move that wait to the tasks that need it.'
    WHEN any(step IN cycle WHERE step.relation = 'CONTAINS')
    THEN 'A plan waits for all its agents: depend on the tasks that are needed, not on their plan.'
    ELSE 'Remove one of these dependencies, or move what both sides need into a task of its own.'
  END AS fix,
  cycle
