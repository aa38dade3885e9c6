// @covers(claim, start, file)
// Whether a folder or glob covers the file. `start` is `@cover_start(claim)`.
file.id STARTS WITH start
AND coalesce(file.repo, '') = coalesce(claim.repo, '')
AND (claim.pattern IS NULL OR file.id =~ claim.pattern)
