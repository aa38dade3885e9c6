// The project is indexed too, so that Lucene itself can leave other projects out.
CREATE FULLTEXT INDEX codex_entity_text IF NOT EXISTS
FOR (n:Entity) ON EACH [n.words, n.text, n.project];
