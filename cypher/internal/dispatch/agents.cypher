// Where each unfinished task stands, once the waves are filled.
MATCH (work:Scratch)
WITH work ORDER BY coalesce(work.priority, 2), work.id
RETURN
  collect(CASE WHEN @is_work(work) AND work.placeholder IS NULL THEN [
    work.id, work.name, work.status, work.path, work.state,
    EXISTS { (work)-[:MODIFIES]->() }
      OR EXISTS { (work)<-[:WORKS_ON]-()-[edit:EDITS]->() WHERE edit.task_file IS NULL },
    work.running, work.wave, work.earliest IS NULL, work.held_by
  ] END) AS agents,
  collect(CASE WHEN work.hold IS NOT NULL THEN [work.id, work.hold] END) AS holds
