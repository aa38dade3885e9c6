// Up to $limit entities that one relationship joins to those with the ids in $ids.
UNWIND $ids AS id
MATCH (near:Entity {project: $project, id: id})--(other:Entity) USING INDEX near:Entity(project, id)
WHERE NOT other.id IN $ids
RETURN other.id AS id, count(*) AS links
ORDER BY links DESC, id
LIMIT $limit
