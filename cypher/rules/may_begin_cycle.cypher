// @may_begin_cycle(work, id)
// Every cycle of waiting has a member with the least id, whose neighbours have ids no less.
// `id` is that of `work`.
(EXISTS {
  MATCH (work)-[:DEPENDS_ON]->(awaited) WHERE awaited.id >= id
  UNION ALL
  MATCH (work)<-[:BLOCKS]-(awaited) WHERE awaited.id >= id
} AND EXISTS {
  MATCH (work)<-[:DEPENDS_ON|CONTAINS]-(waiting) WHERE waiting.id >= id
  UNION ALL
  MATCH (work)-[:BLOCKS]->(waiting) WHERE waiting.id >= id
})
