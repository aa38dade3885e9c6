// What a merge would break, where a branch of the task $id is on either side. Until it has
// a branch, this checkout stands for that.
MATCH (own:Entity {project: $project, id: $id}) USING INDEX own:Entity(project, id)
WITH COLLECT {
  MATCH (branch:Branch {project: $project})
  WHERE (branch)-[:WORKS_ON]->(own) OR (branch.current AND NOT (own)<-[:WORKS_ON]-())
  RETURN branch.id
} AS ours
MATCH (:Branch {project: $project})-[link:BREAKS]->(file:File)
WHERE link.changed_by IN ours OR link.used_by IN ours
RETURN DISTINCT substring(link.changed_by, size('branch:')) AS changer, link.rationale AS change,
  substring(link.used_by, size('branch:')) AS user, file.path + ':' + link.lines[0] AS use
ORDER BY use, changer, user, change
