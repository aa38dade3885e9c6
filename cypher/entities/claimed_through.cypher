// The tasks that modify a file only through a glob or a folder, as a group of `show`.
MATCH (file:Entity {project: $project, id: $id}) USING INDEX file:Entity(project, id)
WHERE file.pattern IS NULL
WITH file, file.id AS id, COLLECT {
  MATCH (glob:File) WHERE glob.project = $project AND glob.pattern IS NOT NULL RETURN glob
} AS globs
UNWIND @covering(id, globs) AS covering
MATCH (claim:Entity {project: $project, id: covering}) USING INDEX claim:Entity(project, id)
WHERE claim <> file AND coalesce(claim.repo, '') = coalesce(file.repo, '')
MATCH (task)-[link:MODIFIES]->(claim) WHERE NOT EXISTS { (task)-[:MODIFIES]->(file) }
WITH task, link, claim ORDER BY task.id, link.confidence DESC, claim.id
WITH task, head(collect(link {.*, through: claim.id})) AS link
ORDER BY task.id
WITH collect({id: task.id, name: task.name, link: link}) AS ends WHERE ends <> []
RETURN 'MODIFIES' AS relation, false AS outgoing, size(ends) AS count, ends[..$limit] AS ends
