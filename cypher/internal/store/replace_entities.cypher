// Replacing every property also drops the embedding; what was scored on the old words goes too.
UNWIND $rows AS row
MATCH (entity:Entity {iri: row.iri})
CALL (entity, row) {
  WITH entity WHERE entity.name <> row.name OR coalesce(entity.text, '') <> coalesce(row.text, '')
  MATCH (entity)-[link:SIMILAR_TO {derived: true}]-()
  DELETE link
}
SET entity = row, entity:$($labels)
