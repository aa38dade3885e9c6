// The files that this checkout has edited.
MATCH (:Branch {project: $project, current: true})-[:EDITS]->(file:File)
RETURN file.path AS path ORDER BY path
