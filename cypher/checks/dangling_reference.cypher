// description: Something refers to a plan, task, feature, facility or tree that nothing defines.
// severity: warning
MATCH (missing:Entity {project: $project, placeholder: true})-[link]-(referrer:Entity)
USING INDEX SEEK missing:Entity(project, placeholder)
// A decided match or a saved graph may outlive what it names, and its own command says so.
WHERE NOT link:SIMILAR_TO AND NOT link:LINKED AND NOT referrer:NamedGraph
  AND referrer.placeholder IS NULL
  AND @in_scope(referrer)
WITH missing, referrer, link ORDER BY type(link)
WITH missing, referrer, head(collect(link)) AS link
RETURN
  referrer.id + ' refers to ' + missing.id + ' (' + type(link) + '), which nothing defines'
    AS message,
  [referrer.id, missing.id] AS entities,
  link.evidence AS evidence,
  'Correct or remove the reference, or define ' + missing.id + '.' AS fix
