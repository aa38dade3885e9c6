// Joins each unfinished task, by USES, to the files that another of them changes too.
MATCH (agent:Scratch)-[:MODIFIES]->(claim:File) WHERE agent.project = $project AND @is_work(agent)
WITH claim, collect(agent) AS agents
CALL (claim) { @claimed(claim, file) }
WITH file, claim, size(agents) AS claimants ORDER BY claim.id
WITH file, collect(claim) AS claims, sum(claimants) AS claimants
WHERE claimants > 1 AND NOT @shared(file)

// One file stands for all those under the same claims.
WITH file, claims ORDER BY file IN claims DESC, file.id
WITH claims, head(collect(file)) AS file
UNWIND claims AS claim
MATCH (claim)<-[:MODIFIES]-(agent:Scratch)
WITH DISTINCT agent, file
CREATE (agent)-[:USES]->(file)
FOREACH (taken IN CASE WHEN agent.running THEN [1] END | SET file.taken_in = 1)
