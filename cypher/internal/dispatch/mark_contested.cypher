// Joins each unfinished agent, by USES, to the files that another of them changes too.
// Claims cover files as they do in checks/file_contention.
MATCH (agent:Scratch)-[:MODIFIES]->(claim:File) WHERE agent.project = $project
WITH claim, collect(agent) AS agents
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
WITH file, claim, size(agents) AS claimants ORDER BY claim.id
WITH file, collect(claim) AS claims, sum(claimants) AS claimants
WHERE claimants > 1

// One file stands for all those under the same claims.
WITH file, claims ORDER BY file IN claims DESC, file.id
WITH claims, head(collect(file)) AS file
UNWIND claims AS claim
MATCH (claim)<-[:MODIFIES]-(agent:Scratch)
WITH DISTINCT agent, file
CREATE (agent)-[:USES]->(file)
FOREACH (taken IN CASE WHEN agent.running THEN [1] END | SET file.taken_in = 1)
