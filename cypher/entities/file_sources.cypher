// The files that exist or existed, each with those of $feeds that name it.
MATCH (file:Entity) USING INDEX file:Entity(project, id)
WHERE file.project = $project AND file.id STARTS WITH 'file:' AND file.pattern IS NULL
RETURN collect([substring(file.id, 5), [feed IN $feeds WHERE feed IN file.evidence]]) AS files
