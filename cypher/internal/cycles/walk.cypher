// Some steps of a depth-first walk. It keeps its place in `walk.at` and its state on the nodes:
// `ahead` lists where one leads, `tried` counts through that, and `left` numbers it on the way out.
// They get no label, which would double the memory that the transaction holds for each.
MATCH (walk) WHERE elementId(walk) = $walk
CALL (walk) {
  UNWIND range(1, $steps) AS step
  CALL (walk) {
    MATCH (here) WHERE elementId(here) = walk.at
    WITH here, here.ahead[here.tried] AS target
    SET here.tried = here.tried + 1
    FOREACH (leaving IN CASE WHEN target IS NULL THEN [true] END |
      SET walk.at = here.parent, walk.clock = walk.clock + 1, here.left = walk.clock
      REMOVE here.parent, here.ahead
    )
    WITH here, target
    MATCH (there) WHERE elementId(there) = target AND there.tried IS NULL
      AND any(prefix IN $prefixes WHERE there.id STARTS WITH prefix)
      AND ($layer IS NULL OR there.layer = $layer)
      AND NOT (there:Agent AND $unbegun_only AND (@running(there) OR @finished(there)))
      AND @in_scope(there)
    SET walk.at = target, there.parent = elementId(here), there.tried = 0, there.ahead = [
      (there)-[link:DEPENDS_ON|REFERENCES|CONTAINS]->(onward)
      WHERE onward.tried IS NULL AND type(link) IN $types AND @sure(link)
        AND @closes_cycles(link)
      | elementId(onward)
    ]
  }
}
RETURN walk.at IS NULL AS ended
