// Each row is [source, target, label]. Binding both ends first lets Neo4j walk from the smaller.
UNWIND $rows AS row
MATCH (source:Entity {iri: row[0]})
MATCH (target:Entity {iri: row[1]})
WITH source, target, row SKIP 0
MATCH (source)-[link]->(target)
WHERE type(link) = $relation AND coalesce(link.label, '') = row[2]
DELETE link
