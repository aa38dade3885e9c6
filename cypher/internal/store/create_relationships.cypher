// Each row is [source, target, properties].
// It locks as lock_project does, so that one batch can arrive while another is being written.
MATCH (project:Project {name: $project})
SET project.token = project.token
WITH count(project) AS locked
UNWIND $rows AS row
MATCH (source:Entity {iri: row[0]})
MATCH (target:Entity {iri: row[1]})
CREATE (source)-[link:$($relation)]->(target)
SET link = row[2]
