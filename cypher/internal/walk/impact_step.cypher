// One step of an impact analysis; all of its rules are here. Dependence flows, mentions stop.
// Each of $frontier.rows is [id, mode, depth, confidence]. The mode says how an entity was reached:
//   changed  it may have to change, so everything that relies on it is reached too
//   part     a file with a changed definition or comment: as changed, but it leads to no code
//   onward   a document or agent: only the documents above it and the tasks that wait for it
//   awaited  a plan, through one of its agents: only those who wait for the whole plan
//   end      a mention: reported, and not followed
// $lost maps the id of a deleted file to the [source, relation, confidence] that led to it.
// With $by_symbol, symbol_step.cypher takes the steps from symbols.
WITH COLLECT {
  MATCH (glob:File) WHERE glob.project = $project AND glob.pattern IS NOT NULL RETURN glob
} AS globs
// Looking up each file's folders is slow, and seldom finds any.
WITH globs, globs <> [] OR EXISTS {
  UNWIND $frontier.rows AS at
  WITH DISTINCT left(at[0], size(at[0]) - size(split(at[0], '/')[-1])) AS folder, [] AS no_globs
  UNWIND @covering(folder, no_globs) AS covering
  MATCH (cover:Entity {project: $project, id: covering})<-[:MODIFIES]-()
  USING INDEX cover:Entity(project, id)
  RETURN cover
} AS any_cover
UNWIND [at IN $frontier.rows WHERE NOT ($by_symbol AND at[0] STARTS WITH 'symbol:')] AS at
OPTIONAL MATCH (here:Entity {project: $project, id: at[0]})
USING INDEX here:Entity(project, id)
WITH globs, any_cover, here, at[0] AS id, at[1] AS came_as, at[2] AS depth, at[3] AS so_far,
  CASE at[1] WHEN 'part' THEN 'changed' ELSE at[1] END AS mode
CALL (globs, any_cover, here, id, mode, came_as, depth) {
  MATCH (here)<-[link]-(next)
  RETURN next, type(link) AS relation, true AS incoming, link.confidence AS confidence
  UNION ALL
  MATCH (here)-[link:BLOCKS|CONTAINS|DOCUMENTS|IMPLEMENTS|MAPS_TO|MODIFIES|WORKS_ON]->(next)
  RETURN next, type(link) AS relation, false AS incoming, link.confidence AS confidence
  UNION ALL
  // The other ways are seldom open, and each costs time even when it is not.
  UNWIND CASE
    WHEN any_cover OR here.layer IS NULL OR here:Symbol OR id ENDS WITH '/__init__.py'
      OR $lost[id] IS NOT NULL THEN 1
  END AS once
  CALL (globs, any_cover, here, id, mode, came_as, depth) {
    // Whoever changes a glob or folder that covers this file.
    UNWIND CASE
      WHEN any_cover AND mode = 'changed' AND id STARTS WITH 'file:' THEN @covering(id, globs)
    END AS covering
    MATCH (cover:Entity {project: $project, id: covering})
    USING INDEX cover:Entity(project, id)
    MATCH (cover)<-[link:MODIFIES]-(next) WHERE covering <> 'file:.' OR here.repo IS NULL
    RETURN next, 'MODIFIES' AS relation, true AS incoming, link.confidence AS confidence
    UNION ALL
    // The files that this glob or folder covers.
    WITH here, id WHERE mode = 'changed' AND here:File AND here.layer IS NULL
    @under(here, next)
    RETURN next, 'CONTAINS' AS relation, false AS incoming, 1.0 AS confidence
    UNION ALL
    // Importing `pkg.sub` runs `pkg/__init__.py` first.
    // The planner would apply a WHERE only after the search.
    UNWIND CASE
      WHEN came_as = 'changed' AND (depth = 0 OR $by_symbol) AND id ENDS WITH '/__init__.py'
      THEN replace(id, '/__init__.py', '/')
    END AS package
    MATCH (module:Entity) USING INDEX SEEK module:Entity(project, id)
    WHERE module.project = $project AND module.id STARTS WITH package
    MATCH (module {language: 'python'})<-[link:DEPENDS_ON]-(next:File {layer: 'code'})
    RETURN next, 'DEPENDS_ON' AS relation, true AS incoming, link.confidence AS confidence
    UNION ALL
    // A symbol's documents and tasks are those of its file.
    MATCH (here:Symbol)<-[:DEFINES]-()-[link:DOCUMENTS|IMPLEMENTS|MODIFIES]-(next)
    WHERE coalesce(next.layer, '') <> 'code'
    RETURN next, type(link) AS relation, true AS incoming, link.confidence AS confidence
    UNION ALL
    UNWIND coalesce($lost[id], []) AS link
    MATCH (next:Entity {project: $project, id: link[0]})
    USING INDEX next:Entity(project, id)
    RETURN next, link[1] AS relation, true AS incoming, link[2] AS confidence
  }
  RETURN next, relation, incoming, confidence
}
WITH here, id, came_as, depth, so_far, next, relation, incoming, confidence, CASE
  WHEN confidence < $min_confidence THEN null
  WHEN relation IN ['DEPENDS_ON', 'REFERENCES'] AND next:Artifact THEN CASE
    WHEN mode <> 'changed' THEN null
    WHEN coalesce(next.layer, CASE next.language WHEN 'markdown' THEN '' ELSE 'code' END) = 'code'
      THEN 'changed'
    WHEN relation = 'REFERENCES' THEN 'end'
    WHEN next.layer = 'implementation' THEN 'changed'
    ELSE 'onward' END
  WHEN relation = 'DEPENDS_ON' THEN 'onward'
  WHEN mode = 'awaited' THEN null
  // Another branch that has edited the file, and the tasks that it works on.
  WHEN relation = 'EDITS' THEN CASE WHEN mode = 'changed' AND NOT next.current THEN 'onward' END
  WHEN relation = 'WORKS_ON' THEN CASE WHEN NOT incoming THEN 'end' END
  WHEN relation = 'BLOCKS' THEN CASE WHEN NOT incoming THEN 'onward' END
  WHEN relation = 'CONTAINS' AND incoming THEN
    CASE WHEN here:Agent AND next:Plan AND EXISTS { (next)<-[:DEPENDS_ON]-() } THEN 'awaited' END
  WHEN relation = 'CONTAINS' THEN CASE
    WHEN here:Plan THEN CASE WHEN next:Agent THEN mode END
    WHEN mode = 'changed' AND NOT here:NamedGraph THEN 'changed' END
  WHEN relation = 'DOCUMENTS' AND incoming THEN 'onward'
  WHEN relation = 'IMPLEMENTS' AND next:Artifact THEN CASE
    // It points either way, so the layers say which end is above.
    WHEN 2 * ($rank[coalesce(next.layer, 'code')] - $rank[coalesce(here.layer, 'code')])
      + CASE WHEN incoming THEN 1 ELSE -1 END < 0 THEN 'onward'
    WHEN mode = 'changed' THEN 'changed' END
  WHEN mode <> 'changed' THEN null
  WHEN relation IN ['DOCUMENTS', 'MODIFIES'] AND NOT incoming THEN 'changed'
  WHEN relation IN ['IMPLEMENTS', 'MODIFIES'] AND incoming THEN 'onward'
  WHEN relation = 'MAPS_TO' THEN 'end'
  WHEN relation IN ['REQUIRES', 'USES'] THEN
    CASE WHEN next:Agent OR next:Plan THEN 'onward' ELSE 'changed' END
  WHEN relation IN ['REFERENCES', 'TAGGED_WITH'] THEN 'end'
END AS next_mode
WHERE next_mode IS NOT NULL AND NOT (
  came_as = 'part' AND next_mode = 'changed'
  // Code that reads a document relies on all of it.
  AND NOT coalesce(here.layer <> 'code' AND relation IN ['DEPENDS_ON', 'REFERENCES'], false)
)
// The shortest way in, and of those the one whose weakest link is strongest.
WITH next, next_mode, min([
  depth + 1, -CASE WHEN confidence < so_far THEN confidence ELSE so_far END,
  id, came_as, relation, incoming, confidence
]) AS best
RETURN collect([next.id, next_mode] + best) AS steps
