// The first step of a transaction that is rolled back. Finished work is marked too, because a
// task that is done here may not be merged yet.
CALL () {
  MATCH (work:Agent {project: $project}) USING INDEX work:Agent(project) RETURN work
  UNION ALL
  MATCH (work:Plan {project: $project}) USING INDEX work:Plan(project) RETURN work
  UNION ALL
  MATCH (work:Stage {project: $project}) RETURN work
}
SET work:Scratch
