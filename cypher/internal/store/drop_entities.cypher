MATCH (entity:Entity) WHERE entity.iri STARTS WITH $prefix
CALL (entity) { DETACH DELETE entity } IN TRANSACTIONS OF 10000 ROWS
