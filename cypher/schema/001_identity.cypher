// What makes each node unique, and how one project's nodes are found among many.
CREATE CONSTRAINT codex_entity_iri IF NOT EXISTS FOR (n:Entity) REQUIRE n.iri IS UNIQUE;
CREATE CONSTRAINT codex_project_name IF NOT EXISTS FOR (n:Project) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT codex_schema_name IF NOT EXISTS FOR (n:Schema) REQUIRE n.name IS UNIQUE;
CREATE INDEX codex_entity_id IF NOT EXISTS FOR (n:Entity) ON (n.project, n.id);
