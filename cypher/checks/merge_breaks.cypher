// description: One branch removes or changes a definition that another starts to use.
// severity: warning
MATCH (user:Branch {project: $project})-[edit:EDITS]->(file:File)
UNWIND edit.broken_by AS text
WITH user, file, split(text, '\t') AS parts
MATCH (changer:Entity {project: $project, id: parts[0]})
USING INDEX changer:Entity(project, id)
WITH user, file, changer, parts[1] AS kind, parts[2] AS name, parts[3] AS defined, parts[4] AS told,
  [line IN split(parts[5], ',') | toInteger(line)] AS lines
RETURN
  changer.name + ' ' + told + ', while ' + user.name + ' starts to use it '
    + CASE kind WHEN 'signature' THEN 'the old way ' ELSE '' END
    + 'at ' + file.path + ':' + lines[0] AS message,
  CASE WHEN user.id < changer.id THEN [user.id, changer.id] ELSE [changer.id, user.id] END
    + file.id AS entities,
  changer.id + ' ' + name AS key,
  file.path AS file,
  lines[0] AS line,
  [defined] + [line IN lines | file.path + ':' + line] AS evidence,
  'Git will not stop at this. Keep the old form working on ' + changer.name + ', or merge that '
    + 'first and adapt ' + user.name + '.' AS fix,
  kind, name, changer.id AS changed_by, user.id AS used_by, defined AS defined_at, lines
