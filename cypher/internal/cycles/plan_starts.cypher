// Every cycle has a member with the least id, whose neighbours on it both have ids no less.
// Where work waits only for earlier work, there is no such member and nothing more to do.
CALL () {
  MATCH (start:Agent {project: $project}) USING INDEX SEEK start:Agent(project) RETURN start
  UNION ALL
  MATCH (start:Plan {project: $project}) USING INDEX SEEK start:Plan(project) RETURN start
}
WITH start, start.id AS id
WHERE EXISTS {
  MATCH (start)-[:DEPENDS_ON]->(awaited) WHERE awaited.id >= id
  UNION ALL
  MATCH (start)<-[:BLOCKS]-(awaited) WHERE awaited.id >= id
}
WITH start, id
WHERE EXISTS {
  MATCH (start)<-[:DEPENDS_ON|CONTAINS]-(waiting) WHERE waiting.id >= id
  UNION ALL
  MATCH (start)-[:BLOCKS]->(waiting) WHERE waiting.id >= id
}
WITH start ORDER BY id
RETURN collect(elementId(start)) AS starts
