// description: Two or more agents in progress change one file.
// severity: error
MATCH (agent:Agent {project: $project, status: 'WIP'})-[:MODIFIES]->(claim:File)
USING INDEX SEEK agent:Agent(project)
WHERE $archived OR NOT coalesce(agent.archived, false)
WITH DISTINCT claim

// A claim covers itself, and a folder or glob also the ids that start as it does.
CALL (claim) {
  RETURN claim AS file
  UNION
  WITH CASE
    WHEN claim.id = 'file:.' THEN 'file:'
    WHEN claim.pattern IS NULL THEN claim.id + '/'
    ELSE reduce(head = claim.id, wildcard IN ['*', '?', '[', '{'] | split(head, wildcard)[0])
  END AS prefix
  MATCH (file:Entity {project: $project}) USING INDEX SEEK file:Entity(project, id)
  WHERE file.id STARTS WITH prefix
    AND coalesce(file.repo, '') = coalesce(claim.repo, '')
    AND (claim.pattern IS NULL OR file.id =~ claim.pattern)
  RETURN file
}
WITH file, collect(claim) AS claims
WHERE size(claims) > 1 OR COUNT { (file)<-[:MODIFIES]-() } > 1

// The files under the same claims are one conflict, named after the one that an agent lists.
WITH file, COLLECT { UNWIND claims AS claim RETURN claim ORDER BY claim.id } AS claims
ORDER BY file IN claims DESC, file.id
WITH claims, head(collect(file)) AS file
UNWIND claims AS claim
MATCH (claim)<-[change:MODIFIES]-(agent:Agent {status: 'WIP'})
WHERE $archived OR NOT coalesce(agent.archived, false)
WITH file, agent, change ORDER BY agent.id, change.evidence
WITH file, collect(DISTINCT agent.id) AS agents, collect(head(change.evidence)) AS evidence
WHERE size(agents) > 1
RETURN
  substring(file.id, size('file:')) + ' is changed by ' + size(agents) + ' agents in progress: '
    + reduce(text = head(agents), id IN agents[1..10] | text + ', ' + id)
    + CASE WHEN size(agents) > 10 THEN ', …' ELSE '' END AS message,
  agents + file.id AS entities,
  evidence,
  'Leave one agent WIP and let the others wait for it, or give the file to one of them.' AS fix
