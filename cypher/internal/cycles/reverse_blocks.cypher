// `A BLOCKS B` orders like `B DEPENDS_ON A`. Saying so lets the later steps follow one direction.
CALL () {
  MATCH (blocker:Agent {project: $project}) USING INDEX blocker:Agent(project) RETURN blocker
  UNION ALL
  MATCH (blocker:Plan {project: $project}) USING INDEX blocker:Plan(project) RETURN blocker
}
MATCH (blocker)-[block:BLOCKS]->(blocked)
WHERE block.confidence >= 0.5
  AND NOT EXISTS { (blocked)-[link:DEPENDS_ON]->(blocker) WHERE link.confidence >= 0.5 }
CREATE (blocked)-[:DEPENDS_ON {confidence: 1.0, evidence: block.evidence, reversed: true}]->(blocker)
