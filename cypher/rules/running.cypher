// @running(task)
// Someone is working on the task now: here, on a branch, or under a claim. A task that is done
// on an unmerged branch runs on for every checkout whose own files do not say so.
(coalesce(task.state, '') = 'active' OR (NOT @finished(task) AND (
  coalesce(task.claimed_by, '') <> '' OR EXISTS { (task)<-[:WORKS_ON]-() }
)))
