// Taken in the reverse of the order in which the walk left them, each node is in one component
// with all that reach it and are in none yet. `DISTINCT` makes that search breadth-first.
UNWIND $prefixes AS prefix
MATCH (root:Entity {project: $project}) USING INDEX SEEK root:Entity(project, id)
WHERE root.id STARTS WITH prefix AND root.left IS NOT NULL
WITH root ORDER BY root.left DESC
CALL (root) {
  WITH root WHERE root.component IS NULL
  MATCH path = (root)<-[:DEPENDS_ON|REFERENCES|CONTAINS*0..]-(member)
  WHERE all(node IN nodes(path) WHERE node.left IS NOT NULL AND node.component IS NULL)
    AND all(link IN relationships(path)
      WHERE type(link) IN $types AND @sure(link) AND @closes_cycles(link))
  WITH DISTINCT member
  WITH collect(member) AS members
  FOREACH (member IN members | SET member.component = root.left)
}
