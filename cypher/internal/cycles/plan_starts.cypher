// Where work waits only for earlier work, no cycle begins and there is nothing more to do.
CALL () {
  MATCH (start:Agent {project: $project}) USING INDEX SEEK start:Agent(project) RETURN start
  UNION ALL
  MATCH (start:Plan {project: $project}) USING INDEX SEEK start:Plan(project) RETURN start
}
WITH start, start.id AS id
WHERE @may_begin_cycle(start, id)
WITH start ORDER BY id
RETURN collect(elementId(start)) AS starts
