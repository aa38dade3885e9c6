// What unfinished work waits for.
MATCH (waiting:Agent|Plan {project: $project})
WHERE NOT @finished(waiting) AND NOT coalesce(waiting.archived, false)
MATCH path = (waiting)-[link:DEPENDS_ON|BLOCKS]-(awaited)
WHERE @waits(waiting, link)
RETURN waiting.id AS waiting, awaited.id AS awaited, path ORDER BY waiting, awaited LIMIT $most
