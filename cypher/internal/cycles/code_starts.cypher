// Every cycle has a member with the least id, whose neighbours on it both have greater ids.
MATCH (start:Entity {project: $project}) USING INDEX SEEK start:Entity(project, id)
WHERE start.id STARTS WITH 'file:' AND start.layer = 'code'
  AND EXISTS { (start)-[:DEPENDS_ON|REFERENCES]->(used:File) WHERE used.id > start.id }
  AND EXISTS { (start)<-[:DEPENDS_ON|REFERENCES]-(user:File) WHERE user.id > start.id }
WITH start ORDER BY start.id
RETURN collect(elementId(start)) AS starts
