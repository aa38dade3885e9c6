// Files that $id has no link to, by the words that their paths share with $words. Rare words count
// for more. Links that only $feed claims are about to be replaced, so they do not count.
MATCH (subject:Entity {project: $project, id: $id}) USING INDEX subject:Entity(project, id)
OPTIONAL MATCH (subject)-[link]->(linked:File)
WHERE any(place IN link.evidence WHERE NOT place STARTS WITH $feed)
WITH subject, collect(linked) AS known
MATCH (file:File)
WHERE file.project = $project AND file.layer IS NOT NULL AND file.repo IS NULL
  AND file <> subject AND NOT file IN known
// Every id has the word `file`, so a file that shares nothing else still gets a score.
UNWIND [word IN split(file.words, ' ') WHERE word = 'file' OR $words[word] IS NOT NULL] AS word
WITH word, collect(file) AS files
UNWIND files AS file
WITH file, sum(1.0 / size(files)) AS score
RETURN file.path AS path, file.layer AS layer
ORDER BY round(score, 9) DESC, path
LIMIT $limit
