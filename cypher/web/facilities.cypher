// Facilities with their environments, tools and trees, and the folders with the ids in $paths.
MATCH (facility:Facility {project: $project})
RETURN facility.id AS id
UNION
MATCH (:Facility {project: $project})-[:CONTAINS]->(thing:Environment|ToolAvailability|MDSplusTree)
RETURN thing.id AS id
UNION
UNWIND $paths AS path
MATCH (folder:Entity {project: $project, id: path}) USING INDEX folder:Entity(project, id)
RETURN folder.id AS id
