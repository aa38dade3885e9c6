// Counts what each piece of work waits for. Work in progress has stopped waiting.
MATCH (work:Scratch) WHERE work.project = $project
SET work.waits = CASE WHEN work.running THEN 0 ELSE COUNT { (work)-[:REQUIRES]->(:Scratch) } END,
  work.wave = CASE WHEN work.running THEN 1 END
WITH collect(CASE WHEN work.waits = 0 THEN elementId(work) END) AS free
CREATE (queue:Scratch {free: free})
RETURN elementId(queue) AS queue
