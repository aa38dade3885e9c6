// The branches whose tasks each branch's own tasks wait for, however indirectly.
// `DISTINCT` makes the search breadth-first.
MATCH (branch:Branch {project: $project})-[:WORKS_ON]->(task:Scratch)
MATCH (task)-[:REQUIRES*1..]->(awaited:Scratch)
WITH DISTINCT branch, awaited
MATCH (awaited)<-[:WORKS_ON]-(other:Branch)
WHERE NOT EXISTS { (branch)-[:WORKS_ON]->(awaited) }
RETURN branch.id AS id, collect(DISTINCT other.id) AS awaited
