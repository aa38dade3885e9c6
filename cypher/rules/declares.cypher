// @declares(claim, file)
// Whether the claim is the file, or a folder or glob that covers it.
(claim = file OR any(start IN [@cover_start(claim)] WHERE @covers(claim, start, file)))
