// Joins each unfinished task, by USES, to the files that another of them changes too.
// Unless $within is null, it leaves out the tasks that cannot be in that many waves.
// With $at_once it leaves out the files whose tasks meet only if one of them is put off.
CALL () {
  MATCH (agent:Scratch) WHERE ($within IS NULL OR agent.earliest <= $within) AND @is_work(agent)
  WITH agent, CASE WHEN $at_once THEN agent.earliest END AS wave
  MATCH (agent)-[:MODIFIES]->(claim)
  RETURN claim AS file, claim, wave, count(*) AS claimants
  UNION ALL
  // Few claims are folders or globs, so those are found first: a search under each claim is slow.
  CALL () {
    MATCH (file:Entity {project: $project}) USING INDEX SEEK file:Entity(project, id)
    WHERE file.id STARTS WITH 'file:'
    WITH DISTINCT left(file.id, size(file.id) - size(split(file.id, '/')[-1])) AS folder,
      [] AS no_globs
    UNWIND @covering(folder, no_globs) AS id
    WITH DISTINCT id
    MATCH (claim:Entity {project: $project, id: id}) USING INDEX claim:Entity(project, id)
    RETURN claim
    UNION
    MATCH (claim:File {project: $project}) WHERE claim.pattern IS NOT NULL RETURN claim
  }
  MATCH (claim)<-[:MODIFIES]-(agent:Scratch) WHERE @is_work(agent)
  WITH claim, CASE WHEN $at_once THEN agent.earliest END AS wave, count(*) AS claimants
  CALL (claim) { @under(claim, file) RETURN file }
  WITH file, claim, wave, claimants WHERE file <> claim
  RETURN file, claim, wave, claimants
}
WITH file, wave, collect(claim) AS claims, sum(claimants) AS claimants WHERE claimants > 1
UNWIND claims AS claim
WITH file, claim WHERE claim:File
WITH file, claim ORDER BY claim.id
WITH file, collect(DISTINCT claim) AS claims WHERE NOT @shared(file)

// One file stands for all those under the same claims.
WITH file, claims ORDER BY file IN claims DESC, file.id
WITH claims, head(collect(file)) AS file
UNWIND claims AS claim
MATCH (claim)<-[:MODIFIES]-(agent:Scratch)
WITH DISTINCT agent, file
CREATE (agent)-[:USES]->(file)
WITH file WHERE agent.running
SET file.taken_in = 1
