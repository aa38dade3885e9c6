MERGE (schema:Schema {name: 'codex'})
SET schema.version = CASE WHEN schema.version > $version THEN schema.version ELSE $version END
