// @passes_on(plan, awaited)
// A plan's tasks wait for what it does, unless that is one of them.
(NOT EXISTS { (plan)-[:CONTAINS]->(awaited) })
