// Symbols and bare paths are too many, and say too little, to be worth a vector.
MATCH (entity:Entity {project: $project})
WHERE entity.id IS NOT NULL AND NOT entity:Symbol
  AND (entity.text IS NOT NULL OR NOT (entity:Artifact OR entity:DirectoryEntry))
  AND NOT coalesce(entity.placeholder, false) AND coalesce(entity.embedding_model, '') <> $model
RETURN collect([entity.id, entity.name, coalesce(entity.text, '')]) AS entities
