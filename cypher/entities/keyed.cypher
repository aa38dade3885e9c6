// The tasks that $text names, as `TRACKER:KEY` or a bare key, in any letter case.
// `exact` is false where only the case differs.
MATCH (task:Agent {project: $project}) USING INDEX SEEK task:Agent(project)
WITH task, task.key AS key
WITH task, [task.tracker + ':' + key, key] AS names
WHERE any(name IN names WHERE toLower(name) = toLower($text))
RETURN task.id AS id, names[0] AS name, coalesce($text IN names, false) AS exact
ORDER BY name, id
