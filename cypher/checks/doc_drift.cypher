// description: A file changed after a document that documents or implements it last did.
// severity: warning
CALL () {
  MATCH (plan:Plan {project: $project, archived: true}) USING INDEX SEEK plan:Plan(project)
  WHERE NOT $archived
  RETURN collect(plan.folder + '/') AS archives
}
UNWIND keys($documented_edits) AS path
WITH path WHERE none(folder IN archives WHERE path STARTS WITH folder)
MATCH (document:Entity {project: $project, id: 'file:' + path})
USING INDEX SEEK document:Entity(project, id)
MATCH (document)-[link:DOCUMENTS|IMPLEMENTS]-(file:File)
WHERE @sure(link) AND coalesce(document.layer, '') <> 'code'
  // Code that names the document which it implements is described by it all the same.
  AND (startNode(link) = document OR (link:IMPLEMENTS AND file.layer = 'code'))
WITH document, file, link, path, $documented_edits[path] AS written,
  $documented_edits[substring(file.id, size('file:'))] AS changed
WHERE changed.order > written.order
WITH document, file, link, path, changed ORDER BY startNode(link) <> document, type(link)
WITH document, file, path, changed, head(collect(link.evidence)) AS evidence
WITH *, head([place IN evidence WHERE place STARTS WITH path + ':']) AS mention
RETURN
  substring(file.id, size('file:')) + ' changed '
    + CASE WHEN changed.commit IS NULL THEN 'in the working tree'
      ELSE 'in commit ' + left(changed.commit, 8) END
    + ', after ' + path + ' last did' AS message,
  [document.id, file.id] AS entities,
  changed.content AS key,
  [coalesce(mention, path + ':1')] + evidence AS evidence,
  'Update the document. If it is still right, say so with `codex ack`.' AS fix
