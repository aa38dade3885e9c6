// The first step of a transaction that is rolled back: marks the work that is not finished.
// `hold` says why something cannot be done, whatever else happens.
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX work:Agent(project)
  WHERE NOT @finished(work) AND NOT coalesce(work.archived, false)
    AND (@is_work(work) OR (work)-[:FOLLOWS]->())
  RETURN work, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN @running(work) THEN null
    WHEN work.withheld IS NOT NULL THEN work.withheld
    WHEN datetime(work.not_before) > datetime() THEN 'is deferred until ' + work.not_before
    WHEN work.state = 'blocked' THEN 'blocked'
    WHEN work.state IS NULL THEN 'unknown_status'
    WHEN EXISTS { (:Plan {superseded: true})-[:CONTAINS]->(work) } THEN 'superseded'
  END AS hold
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX work:Plan(project)
  WHERE NOT coalesce(work.archived, false)
  WITH work, [(work)-[:CONTAINS]->(task:Agent) WHERE @is_work(task) | @finished(task)] AS finished
  WHERE false IN finished OR (finished = [] AND NOT @finished(work))
  RETURN work, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN finished = [] THEN 'no_agents'
  END AS hold
  UNION ALL
  MATCH (work:Stage {project: $project}) RETURN work, null AS hold
}
SET work:Scratch, work.hold = hold, work.running = @is_work(work) AND @running(work)
