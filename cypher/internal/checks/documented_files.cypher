// The documents and the files that they describe, whose times git is asked for.
MATCH (source:Entity {project: $project})-[link:DOCUMENTS|IMPLEMENTS]->(target:File)
USING INDEX SEEK source:Entity(project, id)
WHERE source.id STARTS WITH 'file:' AND @sure(link)
UNWIND [source, target] AS file
RETURN collect(DISTINCT substring(file.id, size('file:'))) AS paths
