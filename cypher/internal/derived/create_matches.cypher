// Each row is [source, target, properties].
UNWIND $rows AS row
MATCH (source:Entity {project: $project, id: row[0]}) USING INDEX source:Entity(project, id)
MATCH (target:Entity {project: $project, id: row[1]}) USING INDEX target:Entity(project, id)
CREATE (source)-[link:SIMILAR_TO]->(target)
SET link = row[2], link.derived = true
