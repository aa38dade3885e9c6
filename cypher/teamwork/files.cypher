// What the task $id declares, each with its tests and documents, the likeliest first.
MATCH (task:Entity {project: $project, id: $id}) USING INDEX task:Entity(project, id)
WITH task, COLLECT {
  MATCH (test:File {project: $project}) WHERE @is_test(test)
  RETURN {path: test.path, words: '_' + replace(last(split(test.path, '/')), '.', '_')}
} AS every_test
MATCH (task)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
WITH claim, link, every_test ORDER BY claim.id LIMIT $most
CALL (claim) {
  CALL (claim) { @claimed(claim, file) }
  WITH file ORDER BY file.id LIMIT $most
  RETURN collect(file) AS files
}
RETURN substring(claim.id, size('file:')) AS path, link.action AS action, COLLECT {
  UNWIND files AS file
  CALL (file, every_test) {
    WITH '_' + ltrim(head(split(last(split(file.path, '/')), '.')), '_') + '_' AS stem, every_test
    UNWIND every_test AS test
    WITH stem, test WHERE size(stem) > 4 AND NOT stem ENDS WITH '___' AND test.words CONTAINS stem
    RETURN test.path AS path, 1000 AS weight
    UNION ALL
    MATCH (file)<-[use:DEPENDS_ON]-(test:File) WHERE @sure(use) AND @is_test(test)
    RETURN test.path AS path, 10 AS weight
    UNION ALL
    MATCH (file)-[:DEFINES]->(:Symbol)<-[use:USES]-(test:File) WHERE @sure(use) AND @is_test(test)
    RETURN test.path AS path, 1 AS weight
  }
  WITH path, sum(weight) AS weight WHERE none(file IN files WHERE file.path = path)
  RETURN path ORDER BY weight DESC, path
} AS tests, COLLECT {
  UNWIND files AS file
  MATCH (file)-[about:DOCUMENTS|IMPLEMENTS|REFERENCES]-(document:File)
  WHERE @sure(about) AND document.layer <> 'code'
  RETURN DISTINCT document.path AS path ORDER BY path
} AS documents
