// A cycle's least member gets back to itself through greater ones only. BLOCKS counts backwards,
// which no path pattern can say without enumerating paths, so `reduce` searches breadth first.
// There are at most $searches searches, and each gives up after $reach tasks and plans.
CALL () {
  MATCH (least:Agent {project: $project}) RETURN least
  UNION ALL
  MATCH (least:Plan {project: $project}) RETURN least
}
WITH least, least.id AS id
WHERE NOT coalesce(least.archived, false) AND @may_begin_cycle(least, id)
WITH least ORDER BY least.id
WITH collect(least) AS starts
UNWIND starts[..$searches] AS least
WITH size(starts) AS wanted, least, reduce(
  search = {front: [least], earlier: [], seen: []}, step IN range(0, $reach) |
  CASE WHEN search.done THEN search ELSE head([front IN [COLLECT {
    UNWIND search.front AS here
    MATCH (here)-[link:DEPENDS_ON|CONTAINS|BLOCKS]-(there:Agent|Plan)
    WHERE @waits(here, link)
      AND there.id >= least.id AND @sure(link) AND NOT coalesce(there.archived, false)
    WITH DISTINCT there WHERE NOT there IN search.seen
    RETURN there
  }] | {
    front: front,
    earlier: [search.front] + search.earlier,
    seen: search.seen + front,
    done: front = [] OR least IN front OR size(search.seen) + size(front) > $reach
  }]) END
) AS search
// Where it got back, each earlier front gives one step of the way.
WITH wanted, least, search.front = [] OR least IN search.front AS finished, reduce(
  way = [], front IN CASE WHEN least IN search.front THEN search.earlier ELSE [] END |
  COLLECT {
    WITH coalesce(head(nodes(way[0])), least) AS there
    MATCH hop = (here)-[link:DEPENDS_ON|CONTAINS|BLOCKS]-(there)
    WHERE here IN front AND @sure(link)
      AND @waits(here, link)
    RETURN hop LIMIT 1
  } + way
) AS way
WITH wanted, count(CASE WHEN finished THEN 1 END) AS finished,
  collect(CASE WHEN way <> [] THEN [least.id + ' waits for itself', way] END) AS cycles
UNWIND cycles[..$most] + CASE WHEN finished < wanted
  THEN [[(wanted - finished) + ' searches were not finished: run `codex check`', []]] ELSE [] END AS row
RETURN row[0] AS message, row[1] AS paths
