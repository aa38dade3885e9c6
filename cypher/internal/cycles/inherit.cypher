// An agent waits for what its plan does, as in dispatch/mark_waits.
MATCH (plan:Plan {project: $project})-[wait:DEPENDS_ON]->(awaited) USING INDEX SEEK plan:Plan(project)
WHERE wait.confidence >= 0.5 AND NOT (plan)-[:CONTAINS]->(awaited)
MATCH (plan)-[:CONTAINS]->(agent:Agent)
WHERE NOT EXISTS { (agent)-[own:DEPENDS_ON]->(awaited) WHERE own.confidence >= 0.5 }
CREATE (agent)-[link:DEPENDS_ON]->(awaited)
SET link.confidence = wait.confidence, link.evidence = wait.evidence,
  link.reversed = wait.reversed, link.through = plan.id
