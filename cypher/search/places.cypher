// Where those of $ids lie that are, or are written in, a file of the workspace.
UNWIND $ids AS id
MATCH (entity:Entity {project: $project, id: id}) USING INDEX entity:Entity(project, id)
WHERE (entity:File AND entity.pattern IS NULL)
  OR entity:Symbol OR entity:Plan OR entity:Agent OR entity:Feature
RETURN id, entity.path AS path, entity.line AS line
