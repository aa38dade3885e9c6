// Where each unfinished task stands, once the waves are filled.
MATCH (work:Scratch) WHERE work.project = $project
WITH work ORDER BY work.id
RETURN
  collect(CASE WHEN work:Agent AND work.placeholder IS NULL THEN [
    work.id, work.name, work.status, work.path,
    work.running, work.wave, work.earliest IS NULL, work.held_by
  ] END) AS agents,
  collect(CASE WHEN work.hold IS NOT NULL THEN [work.id, work.hold] END) AS holds
