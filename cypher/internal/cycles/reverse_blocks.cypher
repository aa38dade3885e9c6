// Gives each wait a DEPENDS_ON, so that the later steps follow one type in one direction.
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX SEEK work:Agent(project) RETURN work
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX SEEK work:Plan(project) RETURN work
}
CALL (work) { @awaited_by(work, wait, awaited) }
WITH work, wait, awaited WHERE NOT wait:DEPENDS_ON
  AND NOT EXISTS { (work)-[own:DEPENDS_ON]->(awaited) WHERE @sure(own) }
CREATE (work)-[link:DEPENDS_ON {reversed: true}]->(awaited)
SET link.confidence = wait.confidence, link.evidence = wait.evidence
