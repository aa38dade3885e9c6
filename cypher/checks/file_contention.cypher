// description: Two or more tasks in progress change one file.
// severity: error
MATCH (agent:Agent {project: $project})-[:MODIFIES]->(claim:File)
USING INDEX SEEK agent:Agent(project)
WHERE @running(agent) AND @in_scope(agent)
WITH DISTINCT claim

CALL (claim) { @claimed(claim, file) }
WITH file, collect(claim) AS claims
WHERE (size(claims) > 1 OR COUNT { (file)<-[:MODIFIES]-() } > 1) AND NOT @shared(file)

// The files under the same claims are one conflict, named after the one that a task lists.
WITH file, COLLECT { UNWIND claims AS claim RETURN claim ORDER BY claim.id } AS claims
ORDER BY file IN claims DESC, file.id
WITH claims, head(collect(file)) AS file
UNWIND claims AS claim
MATCH (claim)<-[change:MODIFIES]-(agent:Agent)
WHERE @running(agent) AND @in_scope(agent)
WITH file, collect(agent) AS rivals, collect(change) AS changes
UNWIND changes AS change
WITH file, rivals, change, startNode(change) AS agent
// A branch that finished one task and went on to another does them in turn.
WHERE NOT EXISTS {
  MATCH (agent)<-[:WORKS_ON {progress: 'done'}]-()-[next:WORKS_ON]->(rival)
  WHERE rival IN rivals AND (coalesce(next.progress, '') <> 'done' OR rival.id > agent.id)
}
WITH file, agent, change ORDER BY agent.id, change.evidence
WITH file, collect(DISTINCT agent.id) AS agents, collect(head(change.evidence)) AS evidence
WHERE size(agents) > 1
RETURN
  substring(file.id, size('file:')) + ' is changed by ' + size(agents) + ' tasks in progress: '
    + reduce(text = head(agents), id IN agents[1..10] | text + ', ' + id)
    + CASE WHEN size(agents) > 10 THEN ', …' ELSE '' END AS message,
  agents + file.id AS entities,
  evidence,
  'Leave one task in progress and let the others wait for it, or give the file to one of them.' AS fix
