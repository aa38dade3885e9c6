// A cycle through a wait that a task has from its plan crosses plans, so one of its links leads
// to a later plan. Where no plan waits, or work waits only for earlier plans, there is none.
WITH EXISTS {
  MATCH (plan:Plan {project: $project}) USING INDEX SEEK plan:Plan(project)
  WHERE EXISTS { @awaited_by(plan, link, awaited) }
} AS plans_wait
WHERE plans_wait
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX SEEK work:Agent(project) RETURN work
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX SEEK work:Plan(project) RETURN work
}
CALL (work) { @awaited_by(work, link, start) }
WITH start, [each IN [work, start] | CASE WHEN each:Plan THEN each.id
  ELSE coalesce(head([(plan:Plan)-[:CONTAINS]->(each) | plan.id]), each.id) END] AS plans
WHERE plans[0] < plans[1]
WITH DISTINCT start ORDER BY start.id
RETURN collect(elementId(start)) AS starts
