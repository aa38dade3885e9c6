// description: A task in progress changes a file on which another's file directly depends.
// severity: warning
MATCH (agent:Agent {project: $project}) USING INDEX SEEK agent:Agent(project)
WHERE @running(agent) AND @in_scope(agent)
WITH agent, [(agent)<-[:WORKS_ON]-(b:Branch) WHERE b.name <> b.base | b] AS branches

// A task with a branch of its own changes what that has edited; among several there, its part.
CALL (agent, branches) {
  MATCH (agent)-[:MODIFIES]->(claim:File) WHERE branches = []
  CALL (claim) { @claimed(claim, file) }
  RETURN file
  UNION ALL
  UNWIND branches AS branch
  MATCH (branch)-[edit:EDITS]->(file:File)
  WHERE edit.task_file IS NULL AND (
    COUNT { (branch)-[:WORKS_ON]->() } = 1
    OR EXISTS { (agent)-[:MODIFIES]->(claim:File) WHERE @declares(claim, file) }
  )
  RETURN file
}
WITH file, collect(DISTINCT agent) AS agents
WHERE NOT @shared(file)

// Grouping by the changed file joins those who change it with those who rely on it.
CALL (file, agents) {
  RETURN file AS changed, agents AS changers, null AS use
  UNION ALL
  MATCH (file)-[link:DEPENDS_ON|REFERENCES]->(changed:File)
  WHERE @sure(link) AND (link:DEPENDS_ON OR file.layer = 'code')
  RETURN changed, null AS changers, {file: file, link: link, agents: agents} AS use
}
WITH changed, head(collect(changers)) AS changers, collect(use) AS uses
UNWIND changers AS changer
UNWIND uses AS use
// One who changes the file too is in direct contention.
UNWIND [agent IN use.agents WHERE NOT agent IN changers] AS dependant
WITH changer, dependant, changed.id AS changed, use.file.id AS user, use.link.evidence AS places
ORDER BY changed, user, places
WITH changer, dependant, collect(DISTINCT [changed, user]) AS pairs,
  collect(head(places))[..10] AS evidence
// A branch that holds the finished work of one of them has nothing to fear from it.
WHERE NOT EXISTS {
  MATCH (changer)<-[one:WORKS_ON]-()-[other:WORKS_ON]->(dependant)
  WHERE 'done' IN [one.progress, other.progress]
}
RETURN
  changer.id + ' changes ' + substring(pairs[0][0], size('file:')) + ', on which '
    + substring(pairs[0][1], size('file:')) + ' of ' + dependant.id + ' depends'
    + CASE size(pairs) WHEN 1 THEN '' ELSE ' (one of ' + size(pairs) + ' such links)' END
    AS message,
  [changer.id, dependant.id] + pairs[0] AS entities,
  dependant.path AS file,
  coalesce(dependant.status_line, dependant.line) AS line,
  evidence,
  'Agree on the interface first, or let ' + dependant.id + ' wait for ' + changer.id + '.' AS fix
