// One collect() travels ten times faster than the same rows as records.
MATCH (entity:Entity) WHERE entity.iri > $after AND entity.iri < $before
WITH entity ORDER BY entity.iri LIMIT $size
RETURN max(entity.iri) AS last, collect([labels(entity), entity {.*, embedding: null}]) AS rows
