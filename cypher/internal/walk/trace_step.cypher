// One step along dependencies: to what an entity needs if $upstream, else to what needs it.
// $frontier and the modes are as in impact_step. Files that tasks modify end the trace.
UNWIND $frontier.rows AS at
MATCH (here:Entity {project: $project, id: at[0]})
USING INDEX here:Entity(project, id)
MATCH (here)-[link:BLOCKS|CONTAINS|DEPENDS_ON|MODIFIES|REFERENCES|REQUIRES|USES]-(next)
WHERE link.confidence >= $min_confidence
WITH at, here, next, link, type(link) AS relation, (startNode(link) = here) = $upstream AS along
WITH at, next, link, relation, CASE
  WHEN relation = 'CONTAINS' THEN CASE
    WHEN here:Plan AND next:Agent AND at[1] <> 'awaited' THEN 'onward'
    WHEN here:Agent AND next:Plan AND EXISTS {
      MATCH (next)-[wait:DEPENDS_ON]-() WHERE (startNode(wait) = next) = $upstream
    } THEN 'awaited' END
  WHEN relation = 'BLOCKS' THEN CASE WHEN NOT along THEN 'onward' END
  WHEN NOT along THEN null
  WHEN relation = 'MODIFIES' THEN CASE WHEN at[2] = 0 THEN 'end' END
  WHEN relation = 'REFERENCES' THEN
    CASE WHEN startNode(link).layer = 'code' AND endNode(link).layer = 'code' THEN 'changed' END
  WHEN next:Symbol THEN null
  WHEN next:Agent OR next:Plan THEN 'onward'
  ELSE 'changed'
END AS next_mode
WHERE next_mode IS NOT NULL
WITH next, next_mode, min([
  at[2] + 1, -CASE WHEN link.confidence < at[3] THEN link.confidence ELSE at[3] END,
  at[0], at[1], relation, startNode(link) = next, link.confidence
]) AS best
RETURN collect([next.id, next_mode] + best) AS steps
