// A task waits for what its plan does. After reverse_blocks, each wait is a DEPENDS_ON.
MATCH (plan:Plan {project: $project})-[wait:DEPENDS_ON]->(awaited) USING INDEX SEEK plan:Plan(project)
WHERE @sure(wait) AND @passes_on(plan, awaited)
MATCH (plan)-[:CONTAINS]->(agent:Agent)
WHERE NOT EXISTS { (agent)-[own:DEPENDS_ON]->(awaited) WHERE @sure(own) }
CREATE (agent)-[link:DEPENDS_ON]->(awaited)
SET link.confidence = wait.confidence, link.evidence = wait.evidence,
  link.reversed = wait.reversed, link.through = plan.id
