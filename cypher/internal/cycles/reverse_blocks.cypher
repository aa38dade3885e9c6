// Gives each wait a DEPENDS_ON, so that the later steps follow one type in one direction.
CALL () {
  MATCH (blocker:Agent {project: $project}) USING INDEX SEEK blocker:Agent(project) RETURN blocker
  UNION ALL
  MATCH (blocker:Plan {project: $project}) USING INDEX SEEK blocker:Plan(project) RETURN blocker
}
MATCH (blocker)-[block:BLOCKS]->(blocked)
WHERE @sure(block)
  AND NOT EXISTS { (blocked)-[link:DEPENDS_ON]->(blocker) WHERE @sure(link) }
CREATE (blocked)-[link:DEPENDS_ON {reversed: true}]->(blocker)
SET link.confidence = block.confidence, link.evidence = block.evidence
