// Each component that has a cycle, with its members and its shortest cycle.
UNWIND $prefixes AS prefix
MATCH (member:Entity {project: $project}) USING INDEX SEEK member:Entity(project, id)
WHERE member.id STARTS WITH prefix AND member.component IS NOT NULL
WITH member WHERE EXISTS {
  (member)-[:DEPENDS_ON|REFERENCES|CONTAINS]->(fellow) WHERE fellow.component = member.component
}
WITH member.component AS component, collect(member) AS members
CALL (component, members) {
  // Every cycle has a link back to a node that the walk had not yet left.
  UNWIND members AS last
  MATCH (last)-[closing:DEPENDS_ON|REFERENCES|CONTAINS]->(first)
  WHERE first.component = component AND first.left >= last.left
    AND type(closing) IN $types AND @sure(closing)
    AND @closes_cycles(closing)
  WITH first, last, closing ORDER BY first.left - last.left, first.id, last.id
  WITH collect([first, last, closing]) AS candidates
  // One search may cross the whole component, so a large one gets fewer of them.
  UNWIND candidates[..1 + $search_budget / size(members)] AS candidate
  WITH candidate[0] AS first, candidate[1] AS last, candidate[2] AS closing
  MATCH path = shortestPath((first)-[:DEPENDS_ON|REFERENCES|CONTAINS*0..]->(last))
  WHERE all(node IN nodes(path) WHERE node.component = component)
    AND all(link IN relationships(path)
      WHERE type(link) IN $types AND @sure(link) AND @closes_cycles(link))
  RETURN relationships(path) + closing AS links ORDER BY size(links), first.id, last.id LIMIT 1
}
RETURN
  COLLECT { UNWIND members AS member RETURN member.id AS id ORDER BY id } AS members,
  [link IN links | {
    source: startNode(link).id,
    relation: CASE WHEN link.reversed THEN 'BLOCKS' ELSE type(link) END,
    target: endNode(link).id,
    through: link.through,
    evidence: coalesce(link.evidence, [])
  }] AS cycle
