// Some steps of a depth-first walk, which marks what it enters and numbers what it leaves.
MATCH (walk) WHERE elementId(walk) = $walk
CALL (walk) {
  UNWIND range(1, $steps) AS step
  CALL (walk) {
    MATCH (here) WHERE elementId(here) = walk.at
    WITH here, here.ahead[here.tried] AS target
    SET here.tried = here.tried + 1
    FOREACH (leave IN CASE WHEN target IS NULL THEN [1] END |
      SET walk.at = here.parent, walk.clock = walk.clock + 1, here.left = walk.clock
    )
    WITH here, target
    MATCH (next) WHERE elementId(next) = target AND NOT next:Scratch
      AND ($layer IS NULL OR next.layer = $layer)
      AND ($archived OR NOT coalesce(next.archived, false))
    SET next:Scratch, next.parent = elementId(here), next.tried = 0, walk.at = target,
      next.ahead = [
        (next)-[link:DEPENDS_ON|REFERENCES|CONTAINS]->(onward)
        WHERE NOT onward:Scratch AND type(link) IN $types AND link.confidence >= 0.5
          AND NOT coalesce(link.type_only, false)
        | elementId(onward)
      ]
  }
}
RETURN walk.at IS NULL AS ended
