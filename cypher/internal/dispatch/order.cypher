// Some rounds of Kahn's topological sort. What never gets an `earliest` wave is on or behind a
// cycle; `held_by` names something on hold that the work is, or waits for.
// `depth` is greater than that of all that the work waits for.
MATCH (queue) WHERE elementId(queue) = $queue
CALL (queue) {
  UNWIND range(1, $rounds) AS round
  CALL (queue) {
    UNWIND queue.free AS key
    MATCH (work) WHERE elementId(work) = key
    CALL (work) {
      MATCH (work)-[:REQUIRES]->(awaited:Scratch) WHERE NOT work.running
      RETURN max(awaited.earliest) AS after, min(awaited.held_by) AS held_by,
        max(awaited.depth) AS depth
    }
    SET work.earliest = coalesce(after, 0) + CASE WHEN @is_work(work) THEN 1 ELSE 0 END,
      work.depth = coalesce(depth, 0) + 1,
      work.held_by = CASE WHEN work.hold IS NULL THEN held_by ELSE work.id END
    WITH work
    MATCH (work)<-[:REQUIRES]-(waiting:Scratch {running: false})
    WITH waiting, count(*) AS ended
    SET waiting.waits = waiting.waits - ended
    WITH collect(CASE WHEN waiting.waits = 0 THEN elementId(waiting) END) AS free
    SET queue.free = free
  }
}
RETURN queue.free = [] AS ended
