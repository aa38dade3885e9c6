// What has no vector of $model: how many, and the first $most_files files and $most_others others.
// Those among $first come first, and tests last. Symbols and bare paths are too many, and say too
// little, to be worth a vector.
MATCH (entity:Entity {project: $project})
WHERE entity.id IS NOT NULL AND NOT entity:Symbol
  AND (entity.text IS NOT NULL OR NOT (entity:Artifact OR entity:DirectoryEntry))
  AND NOT coalesce(entity.placeholder, false) AND coalesce(entity.embedding_model, '') <> $model
WITH entity ORDER BY entity.id IN $first DESC, @among_tests(entity), entity.id
WITH collect(CASE WHEN entity:File THEN entity END) AS files,
  collect(CASE WHEN NOT entity:File THEN entity END) AS others
RETURN size(files) + size(others) AS total, [
  entity IN others[..$most_others] + files[..$most_files] |
  [entity.id, entity.name, coalesce(@summary(entity), '')]
] AS entities
