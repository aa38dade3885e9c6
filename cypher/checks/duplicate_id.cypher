// description: Two plans, tasks or features have one number.
// severity: warning
CALL () {
  MATCH (later:Plan {project: $project}) USING INDEX SEEK later:Plan(project) RETURN later
  UNION ALL
  MATCH (later:Agent {project: $project}) USING INDEX SEEK later:Agent(project) RETURN later
  UNION ALL
  MATCH (later:Feature {project: $project}) USING INDEX SEEK later:Feature(project) RETURN later
}
WITH later WHERE later.duplicate_of IS NOT NULL
MATCH (holder:Entity {project: $project, id: later.duplicate_of})
USING INDEX SEEK holder:Entity(project, id)
// Active work that reuses an archived number takes over the references to it.
WHERE @in_scope(holder)
RETURN
  holder.id + ' is defined twice; references lead to "' + holder.name + '", and "' + later.name
    + '" is known as ' + later.id AS message,
  [holder.id, later.id] AS entities,
  [each IN [later, holder] | coalesce(each.path, each.folder) + coalesce(':' + each.line, '')]
    AS evidence,
  'Give one of them a number that is not in use.' AS fix
