// Until tasks first compete, for a file or for room, each has its earliest wave. Fills those waves
// at once, up to $waves, and gives the one in which they compete.
MATCH (work:Scratch) WHERE work.earliest <= $waves AND work.held_by IS NULL AND work.wave IS NULL
  AND (work.earliest < $waves OR @is_work(work))
WITH work.earliest AS wave, collect(work) AS all_work,
  collect(CASE WHEN @is_work(work) THEN work END) AS agents
CALL (wave, agents) {
  UNWIND agents AS agent
  MATCH (agent)-[:USES]->(file:File)
  WITH file, count(DISTINCT agent) AS users WHERE users > 1 OR file.taken_in = wave
  RETURN count(file) AS wanted
}
WITH wave, all_work, wanted > 0 OR size(agents) > $parallel AS competing
WITH collect([wave, all_work]) AS waves, min(CASE WHEN competing THEN wave END) AS contested
CALL (waves, contested) {
  UNWIND waves AS wave
  WITH wave WHERE contested IS NULL OR wave[0] < contested
  UNWIND wave[1] AS work
  SET work.wave = wave[0]
}
RETURN contested
