// For each facility, the nodes that have $tag and those that stand for subtrees.
MATCH (facility:Entity {project: $project}) USING INDEX SEEK facility:Entity(project, id)
WHERE facility.id STARTS WITH 'facility:'
WITH substring(facility.id, size('facility:')) AS facility
CALL (facility) {
  UNWIND CASE WHEN $tag IS NULL THEN [] ELSE ['signal:', 'tree:'] END AS kind
  WITH kind + facility + '#' AS start
  MATCH (node:Entity {project: $project}) USING INDEX SEEK node:Entity(project, id)
  WHERE node.id STARTS WITH start AND ($tag IN node.tags OR node.usage = 'subtree')
  WITH node, substring(node.id, size(start)) + CASE WHEN node:Signal THEN '' ELSE '::top' END AS key
  RETURN collect(CASE WHEN $tag IN node.tags THEN key END) AS tagged,
    collect(CASE WHEN node.usage = 'subtree' THEN key END) AS mounts
}
RETURN facility, tagged, mounts ORDER BY facility
