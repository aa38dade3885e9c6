MERGE (project:Project {name: $project})
ON CREATE SET project.token = ''
