// @is_test(file)
// The file is code that tests, by the names that the common test runners look for.
(coalesce(file.layer, '') = 'code' AND file.path =~ (
  '(?!.*[.](?:h|hh|hpp|hxx|pyi|d[.]ts)$|(?:.*/)?testdata/)(?:.*/)?(?:'
  + '(?:tests?|test[_-][^/]*|[^/]*[._-](?:tests?|spec|unittest|cy|test-d))[.](?!go$)[a-z]+'
  + '|[^/]*_test[.]go|[^/]*(?:Tests?|TestCase|IT|ITCase)[.](?!go$)[a-z]+'
  + '|(?:Test|IT)[A-Z][^/]*[.](?:java|kt)|__tests__/.*|tests/[^/]*(?:/main)?[.]rs'
  + '|(?:tests?|spec)/(?!(?:.*/)?(?:fixtures?|helpers?|support|__mocks__)/).*[.](?:[cm]?[jt]sx?|c|cc|cpp|cxx)'
  + ')'
))
