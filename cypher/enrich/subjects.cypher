// The files that link inference has read, which are the only ones that a model may be shown.
MATCH (file:File)
WHERE file.project = $project AND file.language IS NOT NULL AND file.path IN file.evidence
RETURN file.path AS path, file.language AS language, file.layer AS layer
ORDER BY path
