// @in_scope(work)
// Archived work counts only when a check is asked for it.
($archived OR NOT coalesce(work.archived, false))
