// The $limit entities that the page opens on: running tasks, other work and the files it modifies,
// then the best connected. The nodes of named graphs have a view of their own, and come last.
MATCH (entity:Entity)
WHERE entity.project = $project AND entity.id IS NOT NULL AND NOT entity:NamedGraph
WITH entity, CASE
  WHEN entity:GraphNode OR entity.archived THEN 4
  WHEN entity:Plan OR entity:Agent THEN 0
  WHEN entity:File AND EXISTS {
    (agent:Agent)-[:MODIFIES]->(entity) WHERE NOT coalesce(agent.archived, false)
  } THEN 1
  WHEN entity:Artifact THEN 2
  ELSE 3
END AS rank
RETURN entity.id AS id
ORDER BY rank, entity:Agent AND @running(entity) DESC, COUNT { (entity)--() } DESC, id
LIMIT $limit
