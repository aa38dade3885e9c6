// Draws each row's `entities`: the links among them, their plans, and the globs that cover them.
CALL (entities) {
  UNWIND entities[..$most] AS id
  MATCH (member:Entity {project: $project, id: id}) USING INDEX SEEK member:Entity(project, id)
  RETURN collect(member) AS nodes
}
CALL (nodes) {
  UNWIND nodes AS member
  CALL (member, nodes) {
    MATCH path = (member)-->(other) WHERE other IN nodes RETURN path
    UNION
    MATCH path = (:Plan)-[:CONTAINS]->(member) RETURN path
    UNION
    MATCH path = (member)-[:MODIFIES]->(claim)
    WITH path, claim, @cover_start(claim) AS start
    WHERE any(file IN nodes WHERE file:File AND file <> claim AND @covers(claim, start, file))
    RETURN path
  }
  RETURN collect(path) AS paths
}
