// What the task $id declares, each with its tests and documents, the likeliest first.
MATCH (task:Entity {project: $project, id: $id}) USING INDEX task:Entity(project, id)
MATCH (task)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
WITH claim, link ORDER BY claim.id LIMIT $most
CALL (claim) {
  CALL (claim) { @claimed(claim, file) }
  WITH file ORDER BY file.id LIMIT $most
  RETURN collect(file) AS files
}
WITH collect([claim, link, files]) AS claims
WITH claims, COLLECT {
  UNWIND claims AS claim
  UNWIND claim[2] AS file
  RETURN DISTINCT head(split(ltrim(head(split(last(split(file.path, '/')), '.')), '_'), '_'))
} AS first_words
// Telling a test is slow, so where there are few names to look for, those are compared first.
WITH claims, COLLECT {
  MATCH (test:Entity {project: $project}) USING INDEX SEEK test:Entity(project, id)
  WHERE test.id STARTS WITH 'file:'
  WITH test, test.id AS id
  WHERE size(first_words) > 20 OR any(word IN first_words WHERE id CONTAINS word)
  WITH DISTINCT test WHERE @is_test(test)
  RETURN {path: test.path, words: '_' + replace(last(split(test.path, '/')), '.', '_')}
} AS every_test
UNWIND claims AS each
WITH each[0] AS claim, each[1] AS link, each[2] AS files, every_test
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
