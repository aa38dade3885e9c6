// Some rounds of Kahn's topological sort. What never gets an `earliest` wave is on or behind a
// cycle; `held_by` names something on hold that the work is, or waits for.
// `depth` is greater than that of all that the work waits for.
MATCH (queue) WHERE elementId(queue) = $queue
CALL (queue) {
  UNWIND range(1, $rounds) AS round
  CALL (queue, round) {
    UNWIND queue.free AS key
    MATCH (work) WHERE elementId(work) = key
    WITH work, work.earliest AS earliest, work.held_by AS held_by
    MATCH (work)<-[:REQUIRES]-(waiting) WHERE waiting.running = false
    WITH waiting, count(DISTINCT work) AS ended, max(earliest) AS after, min(held_by) AS held_by
    WITH waiting, waiting.waits - ended AS waits,
      CASE WHEN waiting.after > after THEN waiting.after ELSE after END AS after,
      CASE WHEN held_by IS NULL OR waiting.behind < held_by THEN waiting.behind ELSE held_by END
        AS held_by
    SET waiting += CASE
      WHEN waits > 0 THEN {waits: waits, after: after, behind: held_by}
      ELSE {
        earliest: after + CASE WHEN @is_work(waiting) THEN 1 ELSE 0 END,
        depth: queue.rounds + round,
        held_by: CASE WHEN waiting.hold IS NULL THEN held_by ELSE waiting.id END
      }
    END
    WITH collect(CASE waits WHEN 0 THEN elementId(waiting) END) AS free
    SET queue.free = free
  }
}
SET queue.rounds = queue.rounds + $rounds
RETURN queue.free = [] AS ended
