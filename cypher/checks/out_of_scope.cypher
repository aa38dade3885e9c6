// description: A branch has changed a file that its tasks do not declare.
// severity: warning
MATCH (branch:Branch {project: $project})-[:WORKS_ON]->(task:Agent)
WHERE NOT coalesce(task.grouping, false)
WITH branch, task, [(task)-[link:MODIFIES]->(claim:File) WHERE @sure(link) | claim] AS claims
ORDER BY EXISTS { (task)<-[:WORKS_ON]-(lower:Branch) WHERE lower.id IN branch.stacked_on }, task.id
WITH branch, collect(task) AS tasks, collect(claims) AS declared
// A task that declares nothing may change anything.
WHERE NOT [] IN declared

MATCH (branch)-[edit:EDITS]->(file:File)
WHERE edit.task_file IS NULL AND NOT @shared(file)
  AND none(lower IN coalesce(edit.shared_with, []) WHERE lower IN coalesce(branch.stacked_on, []))
  AND none(claims IN declared WHERE any(claim IN claims WHERE @declares(claim, file)))
WITH collect({branch: branch, tasks: tasks, edit: edit, file: file}) AS strays
WHERE strays <> []

WITH strays, COLLECT {
  MATCH (glob:File {project: $project}) WHERE glob.pattern IS NOT NULL RETURN glob
} AS globs
UNWIND strays AS stray
WITH stray.branch AS branch, stray.tasks AS tasks, stray.edit AS edit, stray.file AS file,
  stray.file.id AS id, globs
WITH branch, tasks, edit, file, COLLECT {
  UNWIND [id] + @covering(id, globs) AS covering
  MATCH (cover:Entity {project: $project, id: covering})<-[link:MODIFIES]-(owner:Agent)
  USING INDEX cover:Entity(project, id)
  WHERE @sure(link) AND NOT @finished(owner) AND NOT coalesce(owner.archived, false)
  RETURN DISTINCT owner.id AS owner ORDER BY owner
} AS owners
RETURN
  branch.name + ' changes ' + file.path + @line_ranges(edit) + ', which ' + tasks[0].id
    + ' does not declare' + coalesce('; ' + owners[0] + ' does', '') AS message,
  [branch.id, tasks[0].id, file.id] AS entities,
  CASE WHEN owners = [] THEN 'info' END AS severity,
  owners <> [] AS key,
  file.path AS file,
  coalesce(edit.lines[0], 1) AS line,
  coalesce(
    'Undo the change and leave the file to ' + owners[0] + ', or let one task wait for the other.',
    'Add the file to the task, or undo the change.'
  ) AS fix,
  owners AS declared_by
