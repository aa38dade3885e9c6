// @runs_on_import(call, caller)
// The call is made where the caller is defined, and not when the caller is used.
(CASE
  WHEN caller.path ENDS WITH '.py' THEN caller.kind <> 'method'
    OR any(place IN call.evidence WHERE toInteger(last(split(place, ':'))) < caller.line)
  ELSE caller.kind = 'term' AND caller.path =~ '.*[.](?:go|[cm]?[jt]sx?)'
END)
