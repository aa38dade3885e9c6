MATCH (project:Project {name: $project})
SET project += $state
