// @under(claim, file)
// Clauses that find each file under a folder or glob. Only those two variables remain.
WITH claim, @cover_start(claim) AS cover_start
MATCH (file:Entity {project: $project}) USING INDEX SEEK file:Entity(project, id)
WHERE @covers(claim, cover_start, file)
