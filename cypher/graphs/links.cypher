// The relationships among the entities with the ids in $ids.
// A saved answer holds LINKED copies of real relationships, labelled with one of $relations.
// They may be stale, so they are left out.
UNWIND $ids AS id
MATCH (source:Entity {project: $project, id: id})-[link]->(target:Entity)
USING INDEX source:Entity(project, id)
WHERE target.id IN $ids AND NOT (type(link) = 'LINKED' AND coalesce(link.label, '') IN $relations)
RETURN source.id AS source, target.id AS target,
       CASE type(link) WHEN 'LINKED' THEN link.label ELSE type(link) END AS label,
       link.confidence AS confidence, link.kind AS kind, link.action AS action,
       link.evidence AS evidence
ORDER BY source, target, label
