// description: A mapping has an unknown signal or IMAS path, the wrong units, or a rival.
// severity: error
MATCH (mapping:Entity {project: $project})-[:USES]->(signal:Signal)
USING INDEX SEEK mapping:Entity(project, id)
WHERE mapping.id STARTS WITH 'mapping:'
MATCH (mapping)-[:MAPS_TO]->(target:ImasPath)
WITH mapping, signal, target, mapping.dictionary_version AS version,
  $imas.fields[mapping.dictionary_version + ' ' + target.path] AS field
CALL (mapping, signal, target, version, field) {
  WITH signal WHERE NOT coalesce(signal.confirmed, false)
  OPTIONAL MATCH (tree:Entity {project: $project, id: 'tree:' + signal.facility + '#' + signal.tree_name})
  USING INDEX tree:Entity(project, id)
  WITH signal, tree.shots IS NOT NULL AS listed
  RETURN 'unknown signal' AS problem, CASE WHEN listed THEN 'error' ELSE 'warning' END AS severity,
    signal.name + ' is an unknown signal: ' + CASE
      WHEN listed THEN 'no listed shot of ' + signal.tree_name + ' has it'
      ELSE 'no listing or finding confirms it' END AS message,
    'Correct the name, list its tree with `codex facility signals`, or report it under `signals:`.' AS fix,
    [] AS others
  UNION ALL
  WITH target, version, field WHERE NOT field.known
  RETURN CASE WHEN field.renamed_to IS NULL THEN 'unknown path' ELSE 'renamed path' END AS problem,
    'error' AS severity,
    target.path + coalesce(' is renamed to ' + field.renamed_to, ' is an unknown IMAS path')
      + ' in dictionary ' + version AS message,
    'Correct the path, or the version of the dictionary.' AS fix, [] AS others
  UNION ALL
  UNWIND [
    [coalesce(mapping.units, signal.units), field.units, 'dictionary ' + version],
    [mapping.units, signal.units, 'the facility']
  ] AS pair
  WITH mapping, pair WHERE $imas.forms[pair[0]] <> $imas.forms[pair[1]]
  WITH mapping, pair[0] AS ours, collect(pair[1] + ' in ' + pair[2]) AS theirs
  RETURN 'units' AS problem, 'error' AS severity,
    'the units of ' + mapping.name + ' differ: ' + ours + ' here, but ' + theirs[0]
      + coalesce(' and ' + theirs[1], '') AS message,
    'Correct the units, or map a signal that has the right ones.' AS fix, [] AS others
  UNION ALL
  MATCH (target)<-[:MAPS_TO]-(rival:SignalMapping {imas_target: mapping.imas_target})-[:USES]->(other:Signal)
  WHERE rival.facility = mapping.facility AND rival.dictionary_version = version
    AND other.id > signal.id
    AND NOT coalesce(rival.first_shot > mapping.last_shot, false)
    AND NOT coalesce(mapping.first_shot > rival.last_shot, false)
  RETURN 'two sources' AS problem, 'error' AS severity,
    mapping.imas_target + ' has two sources for the same shots: ' + signal.name + ' and ' + other.name AS message,
    'Remove one, or give them `shots` that do not overlap.' AS fix, [other.id, rival] AS others
}
RETURN
  message,
  severity,
  [signal.id] + others[..1] AS entities,
  [problem, mapping.id, others[1].id] AS key,
  mapping.evidence + coalesce(others[1].evidence, []) AS evidence,
  fix,
  problem,
  mapping.imas_target AS target
