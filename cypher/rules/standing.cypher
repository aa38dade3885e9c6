// @standing(file)
// The share of its score that a search leaves to a file and its symbols. Tasks, which say much in
// few words, keep all of theirs. Tests rank below other files, unless $tests asks for them.
CASE WHEN NOT coalesce(file:File, false) THEN 1.0 WHEN @among_tests(file) = $tests THEN 0.8 ELSE 0.4 END
