// @awaited_by(waiting, link, awaited)
// A subquery's body: what the work declares that it waits for, with each link.
MATCH (waiting)-[link:DEPENDS_ON]->(awaited) WHERE @sure(link) RETURN link, awaited
UNION ALL
MATCH (waiting)<-[link:BLOCKS]-(awaited) WHERE @sure(link) RETURN link, awaited
