// The relationships that leave one page of entities, less those that an analysis derived.
MATCH (source:Entity) WHERE source.iri > $after AND source.iri < $before
WITH source ORDER BY source.iri LIMIT $size
OPTIONAL MATCH (source)-[link]->(target:Entity)
WHERE link.derived IS NULL AND target.project = $project
RETURN max(source.iri) AS last,
  collect(CASE WHEN link IS NOT NULL THEN [source.id, type(link), target.id, properties(link)] END) AS rows
