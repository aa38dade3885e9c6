// A cycle through a wait that an agent has from its plan crosses plans, so one of its links leads
// to a later plan. Where no plan waits, or work waits only for earlier plans, there is none.
WITH EXISTS {
  MATCH (plan:Plan {project: $project}) USING INDEX SEEK plan:Plan(project)
  WHERE (plan)-[:DEPENDS_ON]->() OR (plan)<-[:BLOCKS]-()
} AS plans_wait
WHERE plans_wait
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX SEEK work:Agent(project) RETURN work
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX SEEK work:Plan(project) RETURN work
}
UNWIND [(work)-[:DEPENDS_ON]->(other) | other] + [(work)<-[:BLOCKS]-(other) | other] AS start
WITH start, [id IN [work.id, start.id] | split(split(id, ':')[1], '#')[0]] AS plans
WHERE plans[0] < plans[1]
WITH DISTINCT start ORDER BY start.id
RETURN collect(elementId(start)) AS starts
