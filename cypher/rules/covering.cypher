// @covering(id, globs)
// The ids of the folders and `globs` that would cover a file, which may have been deleted.
([glob IN globs WHERE id =~ glob.pattern | glob.id] + ['file:.'] + reduce(
  folders = [], part IN split(id, '/')[..-1] | folders + coalesce(last(folders) + '/' + part, part)
))
