// The entities that have one of $ids, or the $name or $path. $queries find those with its words.
CALL () {
  UNWIND range(0, size($ids) - 1) AS position
  MATCH (entity:Entity {project: $project, id: $ids[position]})
  USING INDEX entity:Entity(project, id)
  RETURN entity, [position, 'its id'] AS found
  UNION
  CALL () {
    UNWIND $queries AS query
    CALL (query) {
      CALL db.index.fulltext.queryNodes('codex_entity_text', query) YIELD node AS entity
      WHERE entity.project = $project
      RETURN entity LIMIT $hits
    }
    RETURN entity
    UNION ALL
    // Lucene finds no name that is all stop words or signs.
    UNWIND CASE WHEN $queries = [] THEN [$project] ELSE [] END AS project
    MATCH (entity:Entity {project: project}) USING INDEX entity:Entity(project, id)
    WHERE entity.id IS NOT NULL
    RETURN entity
  }
  WITH entity, CASE WHEN entity:Feature OR entity:Symbol THEN [] ELSE [entity.path, entity.folder] END AS paths
  RETURN entity, CASE
    WHEN $path IN paths THEN [size($ids), 'its path']
    WHEN entity.name = $name THEN [size($ids), 'its name']
    WHEN entity:Symbol AND entity.name ENDS WITH '.' + $dotted THEN [size($ids), 'its name']
    WHEN entity:Symbol AND entity.name = $dotted THEN [size($ids), 'its name']
    WHEN toLower(entity.name) = toLower($name) THEN [size($ids) + 1, 'its name']
    WHEN any(alias IN entity.aliases WHERE toLower(alias) = toLower($name)) THEN [size($ids) + 2, 'an alias']
    WHEN any(path IN paths WHERE path ENDS WITH '/' + $path) THEN [size($ids) + 2, 'the end of its path']
  END AS found
}
WITH entity, min(found) AS found WHERE found IS NOT NULL
OPTIONAL MATCH (file:Entity {project: $project, id: CASE WHEN entity:Symbol THEN 'file:' + entity.path END})
USING INDEX file:Entity(project, id)
// Among namesakes, a task or file comes before a symbol, and a symbol of a test comes last.
RETURN entity.id AS id, entity.name AS name, found[1] AS how,
  found[0] + CASE WHEN NOT entity:Symbol THEN 0 WHEN @among_tests(file) THEN 0.5 ELSE 0.25 END AS position
ORDER BY position, id LIMIT $limit
