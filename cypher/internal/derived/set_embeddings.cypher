// Each row is [id, name, text, vector]. An entity that a sync has changed meanwhile is left alone.
UNWIND $rows AS row
MATCH (entity:Entity {project: $project, id: row[0]}) USING INDEX entity:Entity(project, id)
WHERE entity.name = row[1] AND coalesce(@summary(entity), '') = row[2]
CALL db.create.setNodeVectorProperty(entity, 'embedding', row[3])
SET entity.embedding_model = $model
RETURN count(*) AS written
