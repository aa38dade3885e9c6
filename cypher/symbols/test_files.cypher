// The test files, and the files that pytest loads for them.
MATCH (file:Entity) USING INDEX SEEK file:Entity(project, id)
WHERE file.project = $project AND file.id STARTS WITH 'file:'
  AND (@is_test(file) OR file.language = 'rust' OR '/' + file.path ENDS WITH '/conftest.py')
RETURN file.path AS path, @is_test(file) AS is_test ORDER BY path
