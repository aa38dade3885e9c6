// @claimed(claim, file)
// A subquery's body: the files of a claim, which are itself and those under it.
RETURN claim AS file
UNION
@under(claim, file)
RETURN file
