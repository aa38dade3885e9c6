// Each row is [source, target, properties].
UNWIND $rows AS row
MATCH (source:Entity {iri: row[0]})
MATCH (target:Entity {iri: row[1]})
CREATE (source)-[link:$($relation)]->(target)
SET link = row[2]
