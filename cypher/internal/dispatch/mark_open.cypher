// The first step of a transaction that is rolled back: marks the work that is not finished.
// `hold` says why something cannot be done, whatever else happens.
CALL () {
  WITH EXISTS { (:Plan {project: $project, superseded: true}) } AS any_superseded
  MATCH (work:Agent {project: $project}) USING INDEX work:Agent(project)
  WHERE NOT @finished(work) AND NOT coalesce(work.archived, false)
    AND (@is_work(work) OR (work)-[:FOLLOWS]->())
  WITH any_superseded, work, @running(work) AS running
  RETURN work, running AND @is_work(work) AS running, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN running THEN null
    WHEN work.withheld IS NOT NULL THEN work.withheld
    WHEN datetime(work.not_before) > datetime() THEN 'is deferred until ' + work.not_before
    WHEN work.state = 'blocked' THEN 'blocked'
    WHEN work.state IS NULL THEN 'unknown_status'
    WHEN NOT any_superseded THEN null
    WHEN EXISTS { (:Plan {superseded: true})-[:CONTAINS]->(work) } THEN 'superseded'
  END AS hold
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX work:Plan(project)
  WHERE NOT coalesce(work.archived, false)
  WITH work, EXISTS {
    (work)-[:CONTAINS]->(task) WHERE @is_work(task) AND NOT @finished(task)
  } AS has_work
  WHERE has_work
    OR NOT (@finished(work) OR EXISTS { (work)-[:CONTAINS]->(task) WHERE @is_work(task) })
  RETURN work, false AS running, CASE
    WHEN work.placeholder THEN 'undefined'
    WHEN NOT has_work THEN 'no_agents'
  END AS hold
  UNION ALL
  MATCH (work:Stage {project: $project}) RETURN work, false AS running, null AS hold
}
SET work:Scratch, work.running = running
WITH work, hold WHERE hold IS NOT NULL
SET work.hold = hold
