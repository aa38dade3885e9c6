// Folders and trees by their state. The counts are whole; the drawing shows 25 of each state.
UNWIND ['path:', 'tree:'] AS prefix
MATCH (place:Entity {project: $project}) USING INDEX SEEK place:Entity(project, id)
WHERE place.id STARTS WITH prefix AND place.placeholder IS NULL
  AND (place:MDSplusTree OR (place:DirectoryEntry AND @folder(place)))
WITH place ORDER BY size(place.id), place.id
WITH place.facility AS facility, CASE WHEN place:MDSplusTree THEN 'trees' ELSE 'folders' END AS kind,
  coalesce(place.state, 'unknown') AS state, collect(place) AS places
RETURN facility, kind, state, size(places) AS count,
  COLLECT { UNWIND places[..25] AS place MATCH path = ()-[:CONTAINS]->(place) RETURN path } AS paths
ORDER BY facility, kind, state
