// One step from symbols, taken beside impact_step.cypher, which says what $frontier and $lost are.
// A symbol's mode is:
//   changed  it may behave otherwise, so its users are reached
//   base     a method with a changed override, so that its callers may run the override
// Either gains ` later` once the way to it makes it unlikely to run while a file is imported.
// $cautious, for choosing tests, also follows guesses and what runs without being named.
// `UNWIND CASE` guards a search: the planner would apply a `WHERE` only after searching.
WITH CASE WHEN $cautious THEN 0.0 ELSE $min_confidence END AS floor
CALL (floor) {
  UNWIND $frontier.rows AS at
  WITH at, at[0] AS id, split(at[1], ' ')[0] AS mode WHERE id STARTS WITH 'symbol:'
  OPTIONAL MATCH (here:Entity {project: $project, id: id}) USING INDEX here:Entity(project, id)
  // From the id, since a deleted definition has no node.
  WITH at, id, mode, here, split(id, '::')[0] AS home
  WITH at, id, mode, here, home, substring(id, size(home) + 2) AS dotted
  WITH at, id, mode, here, home, dotted, last(split(dotted, '.')) AS name
  CALL (at, id, mode, here, home, dotted, name) {
    MATCH (here)<-[link:CALLS|REFERENCES]-(next:Symbol)
    RETURN next, 'changed' AS next_mode, type(link) AS relation, true AS incoming,
      link.confidence AS confidence
    UNION ALL
    // Top-level code runs for whoever imports the file. A mention in C is a prototype.
    MATCH (here)<-[link:CALLS|REFERENCES]-(next:File)
    RETURN next, CASE
      WHEN link:REFERENCES AND next.language IN ['c', 'cpp'] THEN 'part'
      WHEN next.layer = 'code' THEN 'changed' ELSE 'end' END AS next_mode,
      type(link) AS relation, true AS incoming, link.confidence AS confidence
    UNION ALL
    // So do the value of a variable, the body of a class, and a decorator.
    MATCH (here)<-[link:CALLS]-(user:Symbol)
    WHERE $cautious AND at[1] = mode AND @runs_on_import(link, user)
    WITH link, user, split(user.id, '.') AS parts
    WHERE none(stop IN range(1, size(parts) - 1) WHERE EXISTS {
      MATCH (outer:Entity {project: $project, id: reduce(
        start = parts[0], part IN parts[1..stop] | start + '.' + part
      )}) USING INDEX outer:Entity(project, id) WHERE outer.kind = 'method'
    })
    MATCH (user)<-[:DEFINES]-(next:File)
    RETURN next, 'changed' AS next_mode, 'CALLS' AS relation, true AS incoming,
      link.confidence AS confidence
    UNION ALL
    // Where only an index tells of the use, it may lie anywhere in the file.
    MATCH (here)<-[link:USES]-(next:File)
    RETURN next, CASE
      WHEN any(place IN link.evidence WHERE place STARTS WITH next.path + ':')
        AND link.confidence < 1 THEN 'part'
      WHEN EXISTS { (here)<-[:CALLS|REFERENCES]-(:Symbol {path: next.path}) } THEN 'part'
      ELSE 'changed' END AS next_mode,
      'USES' AS relation, true AS incoming, link.confidence AS confidence
    UNION ALL
    UNWIND coalesce($lost[id], []) AS link
    MATCH (next:Entity {project: $project, id: link[0]}) USING INDEX next:Entity(project, id)
    RETURN next, CASE
      WHEN next.language IN ['c', 'cpp'] OR (link[1] = 'USES' AND dotted <> name) THEN 'part'
      ELSE 'changed' END AS next_mode,
      link[1] AS relation, true AS incoming, link[2] AS confidence
    UNION ALL
    MATCH (here {kind: 'method'})-[link:IMPLEMENTS]->(next:Symbol)
    RETURN next, 'base' AS next_mode, 'IMPLEMENTS' AS relation, false AS incoming,
      link.confidence AS confidence
    UNION ALL
    // Subtypes, and the overrides of a method that was itself edited.
    MATCH (here)<-[link:IMPLEMENTS]-(next:Symbol)
    WHERE mode = 'changed' AND (here.kind = 'type' OR at[2] = 0)
    RETURN next, 'changed' AS next_mode, 'IMPLEMENTS' AS relation, true AS incoming,
      link.confidence AS confidence
    UNION ALL
    // Go runs `init` for whoever imports the package.
    MATCH (next:Entity {project: $project, id: 'file:' + substring(home, size('symbol:'))})
    USING INDEX next:Entity(project, id)
    WHERE mode = 'changed'
    RETURN next, CASE WHEN dotted = 'init' AND next.language = 'go' THEN 'changed' ELSE 'part' END
      AS next_mode, 'DEFINES' AS relation, true AS incoming, 1.0 AS confidence
    UNION ALL
    // An edit to a type's own body, such as to a field, bears on its members.
    UNWIND CASE WHEN at[2] = 0 AND here.kind = 'type' THEN id + '.' END AS inside
    MATCH (next:Entity) USING INDEX SEEK next:Entity(project, id)
    WHERE next.project = $project AND next.id STARTS WITH inside
    RETURN next, 'changed' AS next_mode, 'CONTAINS' AS relation, false AS incoming, 1.0 AS confidence
    UNION ALL
    // What it lies in, if that is a function, or a type whose users can run it without naming it.
    WITH here, home, name, left(dotted, size(dotted) - size(name)) AS prefix
    WHERE prefix <> '' AND mode = 'changed'
    WITH here, name, @is_implicit(name) OR coalesce(here.kind = 'type', false) OR ($cautious AND (
      here IS NULL OR @is_called_by_libraries(name)
      OR NOT EXISTS { (here)-[:IMPLEMENTS*0..]->()<-[:CALLS|REFERENCES]-() }
    )) AS is_unnamed, home, left(prefix, size(prefix) - 1) AS owner
    OPTIONAL MATCH (near:Entity {project: $project, id: home + '::' + owner})
    USING INDEX near:Entity(project, id)
    CALL (near, owner, is_unnamed) {
      WITH near WHERE near.kind IN ['method', 'term'] OR (is_unnamed AND near.kind = 'type')
      RETURN near AS next
      UNION ALL
      // Go, Rust and C++ can define a method in another file than its type.
      UNWIND CASE WHEN near IS NULL AND is_unnamed THEN 'symbol:' END AS anywhere
      MATCH (next:Entity) USING INDEX SEEK next:Entity(project, id)
      WHERE next.project = $project AND next.id STARTS WITH anywhere
        AND next.id ENDS WITH '::' + owner AND next.kind = 'type'
      RETURN next
    }
    RETURN next, CASE
      WHEN NOT $cautious OR next.kind <> 'type' OR here.kind = 'type' THEN 'changed'
      WHEN @is_implicit(name) AND NOT name =~ '__(call|repr|str|enter|exit|del)__' THEN 'changed'
      ELSE 'changed later' END AS next_mode,
      'CONTAINS' AS relation, true AS incoming, 1.0 AS confidence
  }
  RETURN at, next, next_mode, relation, incoming, confidence
  UNION ALL
  // A file that changed outside its definitions may have changed any of them.
  UNWIND $frontier.rows AS at
  WITH at WHERE at[2] = 0 AND at[1] = 'changed' AND at[0] STARTS WITH 'file:'
  MATCH (here:Entity {project: $project, id: at[0]})-[:DEFINES]->(next:Symbol)
  USING INDEX here:Entity(project, id)
  RETURN at, next, 'changed' AS next_mode, 'DEFINES' AS relation, false AS incoming,
    1.0 AS confidence
  UNION ALL
  // A guess: whoever uses a member of the same name on a receiver whose type is unknown.
  UNWIND CASE WHEN floor <= 0.4 THEN $frontier.rows ELSE [] END AS at
  WITH at WHERE at[0] STARTS WITH 'symbol:'
  WITH at, split(at[0], '::') AS parts
  WITH at, last(split(parts[-1], '.')) AS name, parts[0] AS path
  WITH at, name, @family(path) AS family
  WHERE NOT @is_implicit(name)
  WITH family + ' ' + name AS key, name, at ORDER BY at[2], at[3] DESC, at[0]
  WITH key, name, head(collect(at)) AS at
  WITH collect(key) AS keys, collect(name) AS names, collect(at) AS ats
  CALL (keys, names, ats) {
    UNWIND range(0, size(keys) - 1) AS index
    RETURN keys[index] AS key, ats[index] AS at, null AS user
    UNION ALL
    UNWIND CASE WHEN keys <> [] THEN ['file:', 'symbol:'] END AS start
    MATCH (user:Entity) USING INDEX SEEK user:Entity(project, id)
    WHERE user.project = $project AND user.id STARTS WITH start AND user.unbound IS NOT NULL
    UNWIND [name IN user.unbound WHERE name IN names] AS name
    WITH user, name, user.path AS path
    RETURN @family(path) + ' ' + name AS key, null AS at, user
  }
  WITH key, head(collect(at)) AS at, collect(user) AS users WHERE at IS NOT NULL
  UNWIND users AS next
  RETURN at, next, 'changed' AS next_mode, 'CALLS' AS relation, true AS incoming, 0.4 AS confidence
}
WITH at, next, relation, incoming, confidence, CASE
  WHEN $cautious AND next:Symbol AND (at[1] ENDS WITH ' later' OR confidence < 0.5)
  THEN split(next_mode, ' ')[0] + ' later' ELSE next_mode END AS next_mode
WHERE confidence >= floor
WITH next, next_mode, min([
  at[2] + 1, -CASE WHEN confidence < at[3] THEN confidence ELSE at[3] END,
  at[0], at[1], relation, incoming, confidence
]) AS best
RETURN collect([next.id, next_mode] + best) AS steps
