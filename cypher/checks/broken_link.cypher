// description: A link leads to a file or heading that does not exist.
// severity: warning
CALL () {
  MATCH (plan:Plan {project: $project, archived: true}) USING INDEX SEEK plan:Plan(project)
  WHERE NOT $archived
  RETURN collect(plan.folder + '/') AS archives
}
UNWIND $broken_links AS link
WITH link, archives ORDER BY link.line
WHERE none(folder IN archives WHERE link.path STARTS WITH folder)
WITH link.id AS id, link.path AS path, link.target AS target,
  head(collect(link.reason)) AS reason, collect(DISTINCT link.line) AS lines
RETURN
  'the link to ' + target + ' is broken' + coalesce(': ' + reason, '') AS message,
  [id] AS entities,
  target AS key,
  path AS file,
  head(lines) AS line,
  [line IN lines | path + ':' + line] AS evidence,
  'Correct or remove the link, or create what it points at.' AS fix,
  target
