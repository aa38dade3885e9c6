// `A BLOCKS B` orders like `B DEPENDS_ON A`. Saying so lets the later steps follow one direction.
CALL () {
  MATCH (blocker:Agent {project: $project}) USING INDEX SEEK blocker:Agent(project) RETURN blocker
  UNION ALL
  MATCH (blocker:Plan {project: $project}) USING INDEX SEEK blocker:Plan(project) RETURN blocker
}
MATCH (blocker)-[block:BLOCKS]->(blocked)
WHERE block.confidence >= 0.5
  AND NOT EXISTS { (blocked)-[link:DEPENDS_ON]->(blocker) WHERE link.confidence >= 0.5 }
CREATE (blocked)-[link:DEPENDS_ON {reversed: true}]->(blocker)
SET link.confidence = block.confidence, link.evidence = block.evidence
