// For each of $subjects, as [id, id prefix, Lucene query], the best matches of its own class.
UNWIND $subjects AS subject
CALL (subject) {
  CALL db.index.fulltext.queryNodes('codex_entity_text', subject[2]) YIELD node
  WHERE node.project = $project AND node.id STARTS WITH subject[1] AND node.id <> subject[0]
  RETURN node.id AS other LIMIT $limit
}
RETURN collect([subject[0], other]) AS pairs
