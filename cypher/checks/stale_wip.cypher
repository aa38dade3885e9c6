// description: A task has been in progress for days without a change to its file.
// severity: warning
// thresholds: warning_days = 7, error_days = 14
MATCH (agent:Agent {project: $project}) USING INDEX SEEK agent:Agent(project)
WHERE @running(agent) AND @in_scope(agent)
  // Under a claim or on another branch, work goes on without touching this copy of the file.
  AND NOT 'claims' IN coalesce(agent.evidence, []) AND NOT EXISTS {
    (branch:Branch)-[work:WORKS_ON]->(agent)
    WHERE work.holder IS NOT NULL OR NOT coalesce(branch.current, false)
  }
WITH agent, datetime(agent.updated).epochSeconds AS updated, $agent_edits[agent.path] AS edit

// Outside git, copying a file resets its time, so `updated` is trusted over it.
WITH agent, CASE
  WHEN updated IS NULL OR (edit.in_git AND edit.time > updated AND agent.dated_by_tracker IS NULL) THEN edit.time
  ELSE updated
END AS active
WITH agent, active, (datetime($now).epochSeconds - active) / 86400.0 AS days
WHERE days > $warning_days OR days > $error_days
RETURN
  agent.id + ' is ' + coalesce(agent.status, 'in progress')
    + ' and has not changed for ' + toInteger(days) + ' days, since '
    + toString(date(datetime({epochSeconds: active}))) AS message,
  [agent.id] AS entities,
  CASE WHEN days > $error_days THEN 'error' END AS severity,
  days > $error_days AS key,
  agent.path AS file,
  coalesce(agent.status_line, agent.line) AS line,
  'Mark it as finished, blocked or not begun, or record its progress and set `updated`.' AS fix
