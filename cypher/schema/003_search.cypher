// The project is indexed too, so that Lucene itself can leave other projects out.
CREATE FULLTEXT INDEX codex_entity_text IF NOT EXISTS
FOR (n:Entity) ON EACH [n.words, n.aliases, n.text, n.project]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
CREATE VECTOR INDEX codex_entity_embedding IF NOT EXISTS
FOR (n:Entity) ON n.embedding
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
CREATE INDEX codex_entity_embedded IF NOT EXISTS FOR (n:Entity) ON (n.project, n.embedding_model);
