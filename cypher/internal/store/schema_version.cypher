OPTIONAL MATCH (schema:Schema {name: 'codex'})
RETURN coalesce(schema.version, 0) AS version
