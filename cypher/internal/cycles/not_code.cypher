// The files that a cycle of code cannot pass through, although their links would allow it.
MATCH (file:Entity {project: $project}) USING INDEX SEEK file:Entity(project, id)
WHERE file.id STARTS WITH 'file:' AND coalesce(file.layer, '') <> 'code'
  AND EXISTS { (file)-[:DEPENDS_ON|REFERENCES]->(:File) }
  AND EXISTS { (file)<-[:DEPENDS_ON|REFERENCES]-(:File) }
RETURN collect(file.id) AS files
