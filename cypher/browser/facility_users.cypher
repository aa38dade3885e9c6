// The scripts, plans and tasks that use a facility's trees and tools.
MATCH (used:Entity {project: $project}) USING INDEX SEEK used:Entity(project, id)
WHERE used.id >= 'tool:' AND used.id < 'trees' AND (used:MDSplusTree OR used:ToolAvailability)
MATCH path = (user)-[:USES|REQUIRES]->(used)
RETURN used.id AS used, user.id AS user, path ORDER BY used, user LIMIT $most
