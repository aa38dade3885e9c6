// Why the readers of the trees and signals of these $facilities may not all be known.
UNWIND $facilities AS name
MATCH (facility:Entity {project: $project, id: 'facility:' + name})
USING INDEX facility:Entity(project, id)
CALL (facility) {
  MATCH (facility)<-[link:REFERENCES {kind: 'computed signal'}]-()
  RETURN count(link) AS computing, min(link.evidence[0]) AS computed_at
}
CALL (name) {
  MATCH (signal:Entity {project: $project}) USING INDEX SEEK signal:Entity(project, id)
  WHERE signal.id STARTS WITH 'signal:' + name + '#::'
  MATCH (signal)<-[:USES]-(script) WHERE NOT script:SignalMapping
  RETURN count(DISTINCT script) AS treeless, min(signal.name) AS treeless_name
}
RETURN name, coalesce(facility.blind_spots, []) AS unsurveyed, computing, computed_at, treeless,
  treeless_name
ORDER BY name
