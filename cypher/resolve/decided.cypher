// The user's decisions. An end is gone when nothing but such a decision still mentions it.
UNWIND $prefixes AS prefix
MATCH (a:Entity {project: $project})-[link:SIMILAR_TO]->(b)
WHERE a.id STARTS WITH prefix AND link.kind IN ['accepted', 'rejected']
RETURN a.id AS source, b.id AS target, link.kind AS verdict, link.rationale AS note,
  link.evidence[0] AS place,
  [each IN [a, b] WHERE coalesce(each.placeholder, false)
    OR each.evidence IS NULL AND NOT EXISTS { (each)-[:!SIMILAR_TO]-() } | each.id] AS gone
ORDER BY source, target
