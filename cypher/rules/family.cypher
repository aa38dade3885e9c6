// @family(path)
// Code of one family can call each other's definitions.
CASE
  WHEN path =~ '.*[.](?:[cm]?[jt]sx?|vue|svelte|astro)' THEN 'js'
  WHEN path =~ '.*[.](?:[ch](?:c|h|pp|xx)?|cuh?)' THEN 'c'
  WHEN path =~ '.*[.]py[iw]?' THEN 'py'
  ELSE last(split(path, '.'))
END
