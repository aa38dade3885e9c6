MATCH (project:Project {name: $project})
DELETE project
