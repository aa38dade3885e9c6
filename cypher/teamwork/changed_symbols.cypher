// The definitions that other branches change in the files of the task $id, then in those that its
// files depend on.
MATCH (own:Entity {project: $project, id: $id}) USING INDEX own:Entity(project, id)
WITH own, [(own)-[link:MODIFIES]->(claim:File) WHERE @sure(link) | claim] AS claims
MATCH (branch:Branch {project: $project})-[edit:EDITS]->(file:File)
WHERE edit.symbols IS NOT NULL AND NOT coalesce(branch.current, false)
  AND NOT (branch)-[:WORKS_ON]->(own)
WITH branch, edit, file, claims, any(claim IN claims WHERE @declares(claim, file)) AS declared
WHERE declared OR EXISTS {
  (file)<-[use:DEPENDS_ON]-(other:File)
  WHERE @sure(use) AND any(claim IN claims WHERE @declares(claim, other))
}
RETURN branch.name AS branch, file.path AS path, edit.symbols AS symbols
ORDER BY NOT declared, path, branch
LIMIT $most
