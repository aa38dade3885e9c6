UNWIND $rows AS iri
MATCH (entity:Entity {iri: iri})
DETACH DELETE entity
