// Keeps a task out of the first wave while a branch has really edited one of its files. Both are
// joined to the file by USES. What this checkout holds is in nobody's way here, unless it is a
// branch of its own on which another task is running.
MATCH (branch:Branch {project: $project})-[edit:EDITS]->(file:File)
WHERE edit.task_file IS NULL AND CASE
  WHEN branch.current THEN branch.name <> branch.base AND EXISTS { (branch)-[:WORKS_ON]->(:Scratch) }
  ELSE NOT EXISTS {
    (file)<-[:EDITS]-(here:Branch {current: true}) WHERE here.id IN edit.shared_with
  }
END AND NOT @shared(file)
WITH collect([branch, file]) AS edits WHERE edits <> []
WITH edits, COLLECT {
  MATCH (glob:File {project: $project}) WHERE glob.pattern IS NOT NULL RETURN glob
} AS globs
UNWIND edits AS edit
WITH edit[0] AS branch, edit[1] AS file, edit[1].id AS id, globs
UNWIND [id] + @covering(id, globs) AS covering
MATCH (claim:Entity {project: $project, id: covering}) USING INDEX claim:Entity(project, id)
MATCH (claim)<-[:MODIFIES]-(agent:Scratch)
WHERE @is_work(agent) AND NOT EXISTS { (branch)-[:WORKS_ON]->(agent) }
WITH file, collect(DISTINCT agent) + collect(DISTINCT branch) AS users
SET file.taken_in = 1
FOREACH (user IN users | MERGE (user)-[:USES]->(file))
