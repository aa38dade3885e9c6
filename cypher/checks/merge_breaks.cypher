// description: One branch removes or changes a definition that another starts to use.
// severity: warning
MATCH (branch:Branch {project: $project})-[link:BREAKS]->(file:File)
WITH file, link, link.changed_by AS changed_by, link.used_by AS used_by,
  substring(link.changed_by, size('branch:')) AS changer,
  substring(link.used_by, size('branch:')) AS user, branch.base AS base, branch.name AS owner
RETURN
  changer + ' ' + link.rationale + ', while ' + user + ' starts to use it '
    + CASE link.kind WHEN 'signature' THEN 'the old way ' ELSE '' END
    + 'at ' + file.path + ':' + link.lines[0] AS message,
  CASE WHEN used_by < changed_by THEN [used_by, changed_by] ELSE [changed_by, used_by] END
    + file.id AS entities,
  changed_by + ' ' + link.symbols[0] AS key,
  file.path AS file,
  link.lines[0] AS line,
  [link.changed_at] + [line IN link.lines | file.path + ':' + line] AS evidence,
  CASE
    WHEN base IN [user, changer] AND owner <> base
      THEN 'Bring ' + owner + ' up to date with ' + base + ', and adapt this use.'
    ELSE 'Keep the old form working on ' + changer + ', or adapt ' + user + ' once it holds that '
      + 'change.'
  END AS fix,
  link.kind AS kind, link.symbols[0] AS name, changed_by, used_by, link.changed_at AS defined_at,
  link.lines AS lines
