// Fills wave $wave with at most $parallel tasks that share no file, the most urgent first and
// then the longest chains.
MATCH (queue) WHERE elementId(queue) = $queue
SET queue.room = $parallel
WITH queue
CALL () {
  MATCH (group:Scratch) USING SCAN group:Scratch
  WHERE group.earliest < $wave AND NOT @is_work(group) AND group.held_by IS NULL AND group.wave IS NULL
  WITH group ORDER BY group.depth
  CALL (group) {
    WITH group
    WHERE NOT EXISTS { (group)-[:REQUIRES]->(part:Scratch) WHERE part.wave IS NULL OR part.wave >= $wave }
    SET group.wave = $wave - 1
  }
}
CALL (queue) {
  MATCH (agent:Scratch:Agent) USING SCAN agent:Scratch
  WHERE agent.earliest <= $wave AND agent.held_by IS NULL AND agent.wave IS NULL AND @is_work(agent)
    AND NOT EXISTS { (agent)-[:REQUIRES]->(work:Scratch) WHERE work.wave IS NULL OR work.wave >= $wave }
  WITH agent ORDER BY coalesce(agent.priority, 2), agent.chain DESC, agent.id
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
