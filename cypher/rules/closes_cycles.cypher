// @closes_cycles(link)
// A loop is harmless if it is only for type checking, or lies within one package or crate.
// A task waits for its subtasks only if it just groups them.
(NOT coalesce(link.type_only, false) AND coalesce(link.kind, '') <> 'same_package'
  AND NOT (link:CONTAINS AND startNode(link):Agent AND startNode(link).grouping IS NULL))
