MATCH (entity:Entity)-[link]->() WHERE entity.iri STARTS WITH $prefix
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS
