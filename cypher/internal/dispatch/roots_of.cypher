// Where the waiting of the task $id ends: at work that is on hold, running or free to start.
// `DISTINCT` makes the search breadth-first.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
MATCH path = (agent)-[:REQUIRES*1..]->(work:Scratch)
WHERE all(link IN relationships(path) WHERE NOT startNode(link).running OR startNode(link) = agent)
WITH DISTINCT work
WHERE work.id <> $id AND NOT work:Stage
  AND (work.hold IS NOT NULL OR work.running OR NOT EXISTS { (work)-[:REQUIRES]->(:Scratch) })
RETURN work.id AS id, work.name AS name, work.status AS status, work.hold AS hold,
  work.state AS state
ORDER BY id
