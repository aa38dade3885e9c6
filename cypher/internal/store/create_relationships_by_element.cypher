// For ends that the same sync created: their element ids spare two index look-ups.
// It locks as lock_project does, so that one batch can arrive while another is being written.
MATCH (project:Project {name: $project})
SET project.token = project.token
WITH count(project) AS locked
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[link:$($relation)]->(target)
SET link = row[2]
