UNWIND $rows AS row
MATCH (entity:Entity {iri: row.iri})
SET entity = row, entity:$($labels)
