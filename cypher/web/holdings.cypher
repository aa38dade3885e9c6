// Each facility's trees and tools, and its folders other than those with the ids in $known.
// The counts are whole, and the rows stop at $most of each kind and state.
UNWIND ['path:', 'tool:', 'tree:'] AS prefix
MATCH (thing:Entity {project: $project}) USING INDEX SEEK thing:Entity(project, id)
WHERE thing.id STARTS WITH prefix AND thing.placeholder IS NULL
  AND (thing:MDSplusTree OR thing:ToolAvailability
    OR (thing:DirectoryEntry AND @folder(thing) AND NOT thing.id IN $known))
WITH thing ORDER BY size(thing.id), thing.id
WITH thing.facility AS facility,
  CASE WHEN thing:MDSplusTree THEN 'tree' WHEN thing:ToolAvailability THEN 'tool' ELSE 'folder' END AS kind,
  CASE
    WHEN NOT thing:ToolAvailability THEN coalesce(thing.state, 'unknown')
    WHEN thing.available THEN 'available'
    WHEN NOT thing.available THEN 'unavailable'
    ELSE 'unknown'
  END AS state,
  collect([thing.id, CASE WHEN thing:DirectoryEntry THEN thing.path ELSE thing.name END]) AS things
RETURN facility, kind, state, size(things) AS count, things[..$most] AS things
