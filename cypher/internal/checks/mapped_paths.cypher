// Each IMAS path that a mapping fills, by dictionary version, with the units that are named for it.
MATCH (mapping:Entity {project: $project})-[:MAPS_TO]->(target:ImasPath)
USING INDEX SEEK mapping:Entity(project, id)
WHERE mapping.id STARTS WITH 'mapping:' AND mapping.dictionary_version IS NOT NULL
  AND target.path IS NOT NULL
MATCH (mapping)-[:USES]->(signal:Signal)
RETURN mapping.dictionary_version AS version, target.path AS path, count(*) AS mappings,
  collect(DISTINCT mapping.units) + collect(DISTINCT signal.units) AS units
ORDER BY version, path
