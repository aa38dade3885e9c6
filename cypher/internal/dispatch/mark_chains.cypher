// How many tasks, one after another, wait behind each piece of work. What waits is counted first.
MATCH (work:Scratch) WHERE work.earliest IS NOT NULL AND work.held_by IS NULL AND work.wave IS NULL
WITH work ORDER BY work.depth DESC
CALL (work) {
  MATCH (work)<-[:REQUIRES]-(waiting:Scratch {running: false})
  WITH max(waiting.chain) AS behind
  SET work.chain = coalesce(behind, 0) + CASE WHEN @is_work(work) THEN 1 ELSE 0 END
}
