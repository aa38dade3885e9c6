// @running(task)
// Someone is working on the task now.
(coalesce(task.state, '') = 'active')
