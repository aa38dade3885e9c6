// Orders the work that waits for nothing. Work in progress has stopped waiting.
MATCH (work:Scratch) WHERE work.waits IS NULL OR work.running
SET work.earliest = CASE WHEN @is_work(work) THEN 1 ELSE 0 END, work.depth = 0,
  work.wave = CASE WHEN work.running THEN 1 END,
  work.held_by = CASE WHEN work.hold IS NOT NULL THEN work.id END
WITH collect(elementId(work)) AS free
CREATE (queue:Scratch {free: free, rounds: 0})
RETURN elementId(queue) AS queue
