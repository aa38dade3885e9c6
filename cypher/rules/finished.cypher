// @finished(work)
// The task or plan says that it is done.
(coalesce(work.state, '') = 'done')
