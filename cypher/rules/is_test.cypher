// @is_test(file)
// The file is code that tests, by the names that the common test runners look for.
(coalesce(file.layer, '') = 'code' AND file.path =~ (
  '(?:.*/)?(?:(?:tests?|test_[^/]*|[^/]*[._-](?:tests?|spec|unittest)|[^/]*(?:Tests?|IT))[.][a-z]+'
  + '|Test[A-Z][^/]*[.](?:java|kt)|__tests__/.*|tests?/[^/]*[.](?:rs|[cm]?[jt]sx?|c|cc|cpp))'
))
