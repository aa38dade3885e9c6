// @cover_start(claim)
// How the id of every file under a folder or glob starts.
CASE
  WHEN claim.id = 'file:.' THEN 'file:'
  WHEN claim.pattern IS NULL THEN claim.id + '/'
  ELSE reduce(head = claim.id, wildcard IN ['*', '?', '[', '{'] | split(head, wildcard)[0])
END
