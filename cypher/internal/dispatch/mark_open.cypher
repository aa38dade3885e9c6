// The first step of a transaction that is rolled back: marks the work that is not finished.
// `hold` says why something cannot be done, whatever else happens.
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX work:Agent(project)
  WHERE coalesce(work.status, '') <> 'PASS' AND NOT coalesce(work.archived, false)
  RETURN work, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN work.status = 'WIP' THEN null
    WHEN work.status = 'BLOCKED' THEN 'blocked'
    WHEN work.status <> 'GAP' THEN 'unknown_status'
    WHEN EXISTS { (:Plan {status: 'superseded'})-[:CONTAINS]->(work) } THEN 'superseded'
  END AS hold
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX work:Plan(project)
  WHERE NOT coalesce(work.archived, false)
  WITH work, [(work)-[:CONTAINS]->(agent:Agent) | coalesce(agent.status, '')] AS statuses
  WHERE any(status IN statuses WHERE status <> 'PASS') OR (statuses = []
    AND NOT coalesce(work.status, '') IN ['PASS', 'complete', 'completed', 'done', 'superseded'])
  RETURN work, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN statuses = [] THEN 'no_agents'
  END AS hold
}
SET work:Scratch, work.hold = hold, work.running = work:Agent AND coalesce(work.status, '') = 'WIP'
