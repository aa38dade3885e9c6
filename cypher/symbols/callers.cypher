// Who uses the symbol $id, and at which places. `how` is as in `Caller`.
MATCH (symbol:Entity {project: $project, id: $id}) USING INDEX symbol:Entity(project, id)
WITH symbol, last(split(last(split($id, '::')), '.')) AS name
CALL (symbol, name) {
  MATCH (symbol)<-[link:CALLS|REFERENCES]-(user) WHERE user:Symbol OR user.layer = 'code'
  RETURN user, link.evidence AS places, link.confidence AS confidence, CASE
    WHEN NOT @sure(link) THEN 'ambiguous' WHEN link:CALLS THEN 'call' ELSE 'reference' END AS how
  UNION ALL
  // A constructor is called by the name of its type.
  WITH name WHERE name IN ['__init__', '__new__', '<init>', 'constructor']
    OR $id ENDS WITH '::' + name + '.' + name
  MATCH (type:Entity {project: $project, id: left($id, size($id) - size(name) - 1)})
  USING INDEX type:Entity(project, id)
  MATCH (type)<-[link:CALLS]-(user)
  RETURN user, link.evidence AS places, link.confidence AS confidence,
    CASE WHEN @sure(link) THEN 'call' ELSE 'ambiguous' END AS how
  UNION ALL
  // An index gives only the file. What codex reads itself is never that sure.
  MATCH (symbol)<-[link:USES {confidence: 1.0}]-(user:File)
  WHERE NOT EXISTS { (symbol)<-[use:CALLS|REFERENCES]-({path: user.path}) WHERE @sure(use) }
  RETURN user, link.evidence AS places, link.confidence AS confidence, 'index' AS how
  UNION ALL
  MATCH (symbol {kind: 'method'})-[:IMPLEMENTS*1..]->(base:Symbol)
  WITH DISTINCT base
  MATCH (base)<-[link:CALLS|REFERENCES]-(user) WHERE user <> symbol
  RETURN user, link.evidence AS places, link.confidence AS confidence, 'base' AS how
  UNION ALL
  WITH symbol, name WHERE $id ENDS WITH '.' + name AND NOT @is_implicit(name)
  MATCH (user:Entity) USING INDEX SEEK user:Entity(project, id)
  WHERE user.project = $project AND user.id IS NOT NULL AND name IN user.unbound
  WITH user, user.path AS theirs, symbol.path AS ours WHERE @family(theirs) = @family(ours)
  RETURN user, [] AS places, 0.4 AS confidence, 'name' AS how
}
WITH user, how, confidence, [
  place IN places WHERE place STARTS WITH user.path + ':' | toInteger(last(split(place, ':')))
] AS lines
UNWIND CASE lines WHEN [] THEN [user.line] ELSE lines END AS line
RETURN user.id AS id, user.path AS path, line, how, confidence
ORDER BY path, line, id, how <> 'call', how <> 'reference', how
