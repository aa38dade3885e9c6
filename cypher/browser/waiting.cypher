// What unfinished work waits for.
MATCH (waiting:Agent|Plan {project: $project})
WHERE coalesce(waiting.status, '') <> 'PASS' AND NOT coalesce(waiting.archived, false)
MATCH path = (waiting)-[link:DEPENDS_ON|BLOCKS]-(awaited)
WHERE waiting = CASE WHEN link:BLOCKS THEN endNode(link) ELSE startNode(link) END
RETURN waiting.id AS waiting, awaited.id AS awaited, path ORDER BY waiting, awaited LIMIT $most
