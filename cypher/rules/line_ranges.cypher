// @line_ranges(edit)
// Where an EDITS changes its file, as text such as ` (lines 3-5, 40)`.
CASE
  WHEN edit.renamed_to IS NOT NULL THEN ' (renamed to ' + edit.renamed_to + ')'
  WHEN edit.renamed_from IS NOT NULL THEN ' (renamed from ' + edit.renamed_from + ')'
  WHEN edit.action = 'delete' THEN ' (deleted)'
  WHEN edit.action = 'add' THEN ' (added)'
  WHEN edit.lines IS NULL THEN ''
  ELSE reduce(
    text = CASE WHEN edit.lines[0] = edit.lines[-1] THEN ' (line ' ELSE ' (lines ' END,
    at IN range(0, size(edit.lines[..6]) - 1, 2) |
    text + CASE at WHEN 0 THEN '' ELSE ', ' END + edit.lines[at]
      + CASE WHEN edit.lines[at + 1] > edit.lines[at] THEN '-' + edit.lines[at + 1] ELSE '' END
  ) + CASE WHEN size(edit.lines) > 6 THEN ', …)' ELSE ')' END
END
