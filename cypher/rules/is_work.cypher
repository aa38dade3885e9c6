// @is_work(node)
// Someone can take it on. Plans, stages and tasks that only group others just wait for their parts.
(node:Agent AND NOT coalesce(node.grouping, false))
