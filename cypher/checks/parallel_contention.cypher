// description: Unfinished tasks that are marked to run in parallel change one file.
// severity: warning
MATCH (task:Agent {project: $project}) USING INDEX SEEK task:Agent(project)
WHERE task.parallel_group IS NOT NULL AND NOT @finished(task) AND @in_scope(task)
MATCH (task)-[change:MODIFIES]->(file:File)
WITH task, change, file ORDER BY task.line
WITH file, task.path AS list, task.parallel_group AS group,
  collect(task.id) AS tasks, collect(head(change.evidence)) AS evidence
WHERE size(tasks) > 1
RETURN
  substring(file.id, size('file:')) + ' is named by ' + size(tasks)
    + ' tasks that are marked to run in parallel in ' + group + ': '
    + reduce(text = head(tasks), id IN tasks[1..10] | text + ', ' + id)
    + CASE WHEN size(tasks) > 10 THEN ', …' ELSE '' END AS message,
  tasks + file.id AS entities,
  evidence,
  'Run them one after another, as `codex next` does, or give the file to one of them.' AS fix
