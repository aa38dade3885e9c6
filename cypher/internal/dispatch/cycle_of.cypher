// A cycle that the task $id is on or behind. All that the sort could not order waits for more of
// its kind, so as many steps as there are of them must end on a cycle.
MATCH (unordered:Scratch) WHERE unordered.project = $project AND unordered.earliest IS NULL
CALL (unordered) {
  MATCH (unordered)-[:REQUIRES]->(awaited:Scratch) WHERE awaited.earliest IS NULL
  WITH awaited ORDER BY awaited.id LIMIT 1
  CREATE (unordered)-[:LINKED]->(awaited)
}
WITH count(*) AS steps
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
WITH reduce(here = agent, step IN range(1, steps) | head([(here)-[:LINKED]->(onward) | onward])) AS last
MATCH (last)-[:LINKED]->(first)
MATCH path = shortestPath((first)-[:LINKED*0..]->(last))
RETURN [work IN nodes(path) | work.id] AS cycle
