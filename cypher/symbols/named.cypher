// The symbols whose ids start with $start, and whose dotted names are $name or end with it.
MATCH (symbol:Entity) USING INDEX SEEK symbol:Entity(project, id)
WHERE symbol.project = $project AND symbol.id STARTS WITH $start
  AND (symbol.id ENDS WITH '::' + $name OR symbol.id ENDS WITH '.' + $name)
RETURN symbol.id AS id ORDER BY id
