// Fills wave $wave with at most $parallel tasks that share no file, the longest chains first.
MATCH (queue) WHERE elementId(queue) = $queue
SET queue.room = $parallel
WITH queue
CALL () {
  MATCH (plan:Scratch:Plan) USING SCAN plan:Scratch
  WHERE plan.earliest < $wave AND plan.held_by IS NULL AND plan.wave IS NULL
    AND NOT EXISTS { (plan)-[:REQUIRES]->(agent:Scratch) WHERE agent.wave IS NULL OR agent.wave >= $wave }
  SET plan.wave = $wave - 1
}
CALL (queue) {
  MATCH (agent:Scratch:Agent) USING SCAN agent:Scratch
  WHERE agent.earliest <= $wave AND agent.held_by IS NULL AND agent.wave IS NULL
    AND NOT EXISTS { (agent)-[:REQUIRES]->(work:Scratch) WHERE work.wave IS NULL OR work.wave >= $wave }
  WITH agent ORDER BY agent.chain DESC, agent.id
  CALL (agent, queue) {
    WITH agent WHERE coalesce(queue.room, 1) > 0
    WITH agent, [(agent)-[:USES]->(file:File) | file] AS files
    WHERE none(file IN files WHERE coalesce(file.taken_in, 0) = $wave)
    SET agent.wave = $wave, queue.room = queue.room - 1
    FOREACH (file IN files | SET file.taken_in = $wave)
    RETURN 1 AS placed
  }
  RETURN count(placed) AS placed
}
RETURN placed
