// @among_tests(file)
// The file, which may be null, is a test or lies in a folder of tests, as their helpers and data do.
coalesce(file:File AND (@is_test(file) OR file.path =~ '(?:.*/)?_*(?:tests?|testdata)_*/.*'), false)
