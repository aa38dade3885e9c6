// @runs_on_import(call, caller, file)
// The call is made as the caller's file is loaded, and not when the caller is used.
(CASE
  WHEN file.language = 'python' THEN caller.kind <> 'method'
    OR any(place IN call.evidence WHERE toInteger(last(split(place, ':'))) < caller.line)
  WHEN file.language IN ['go', 'javascript', 'typescript'] THEN caller.kind = 'term'
  ELSE false
END AND NOT EXISTS {
  (file)-[:DEFINES]->(outer:Symbol {kind: 'method'}) WHERE caller.id STARTS WITH outer.id + '.'
})
