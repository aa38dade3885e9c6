// @standing(file)
// The share of its score that a search leaves to what lies in the file, which may be null.
// Tests rank below other files, unless $tests says that they were asked for.
CASE WHEN file:File AND @among_tests(file) <> $tests THEN 0.5 ELSE 1.0 END
