UNWIND $prefixes AS prefix
MATCH (entity:Entity {project: $project})-[link:SIMILAR_TO {derived: true}]->()
WHERE entity.id STARTS WITH prefix
DELETE link
