// description: Two branches have changed one file, or a branch no longer merges into its base.
// severity: warning
MATCH (branch:Branch {project: $project})-[edit:EDITS]->(file:File)
CALL (branch, edit, file) {
  MATCH (file)<-[theirs:EDITS]-(other:Branch)
  WHERE branch.id < other.id
    AND NOT other.id IN coalesce(edit.shared_with, [])
    AND NOT branch.id IN coalesce(theirs.shared_with, [])
  RETURN other.id AS other, false AS stops
  UNION ALL
  // The base, and a branch that moved the file's folder, need not have edited the file.
  UNWIND edit.conflicts_with AS other
  RETURN other, true AS stops
}
WITH file, CASE WHEN branch.id < other THEN [branch.id, other] ELSE [other, branch.id] END AS pair,
  max(stops) AS stops, min(branch.base) AS base
WHERE stops OR NOT @shared(file)
WITH file, pair, stops, base, [id IN pair | substring(id, size('branch:'))] AS names,
  [id IN pair | head([(file)<-[edit:EDITS]-(:Branch {id: id}) | edit])] AS edits

// The line to show is that of the first change which touches one of the other side's.
WITH *, coalesce(edits[0], edits[1]) AS first, edits[0].base_lines AS ours,
  edits[1].base_lines AS theirs
WITH *, head([i IN range(0, coalesce(size(ours), 0) - 1, 2) WHERE any(
  j IN range(0, coalesce(size(theirs), 0) - 1, 2)
  WHERE ours[i] <= theirs[j + 1] + 1 AND theirs[j] <= ours[i + 1] + 1
)]) AS touching,
  [edit IN edits | @line_ranges(edit)] AS ranges,
  head([i IN [0, 1] WHERE names[i] = base AND edits[i] IS NULL | 1 - i]) AS behind,
  [name IN coalesce(edits[0].symbols, []) WHERE name IN edits[1].symbols AND none(
    i IN [0, 1] WHERE pair[1 - i] + ' ' + name IN coalesce(edits[i].shared_symbols, [])
  )] AS symbols
WITH *, CASE WHEN stops THEN 'conflict' WHEN symbols <> [] THEN 'same_symbol' ELSE 'same_file' END
  AS kind
RETURN
  CASE
    WHEN behind IS NOT NULL
      THEN names[behind] + ' no longer merges into ' + base + ': git would stop at ' + file.path
        + ranges[behind]
    ELSE names[0] + ranges[0] + ' and ' + names[1] + ranges[1]
      + CASE WHEN stops THEN ' conflict in ' ELSE ' both change ' END
      + CASE kind WHEN 'same_symbol' THEN symbols[0] + CASE
        WHEN size(symbols) > 1 THEN ' and ' + (size(symbols) - 1) + ' more' ELSE '' END + ' in '
        ELSE '' END + file.path
  END AS message,
  pair + file.id AS entities,
  CASE kind WHEN 'same_file' THEN 'info' END AS severity,
  kind AS key,
  file.path AS file,
  coalesce(first.lines[coalesce(touching, 0)], first.base_lines[0], 1) AS line,
  [edit IN edits | head(edit.evidence)] AS evidence,
  CASE
    WHEN behind IS NOT NULL THEN 'Rebase ' + names[behind] + ' on ' + base + ', or merge ' + base
      + ' into it, while the conflict is small.'
    WHEN stops THEN 'Leave these lines to one branch, or merge one now and rebase the other on it.'
    WHEN symbols <> [] THEN 'Git can merge this, but each change was made without the other. Read '
      + symbols[0] + ' whole after the second merge.'
    ELSE 'Git can merge this. Run the tests of the file after the second merge.'
  END AS fix,
  kind,
  symbols,
  [i IN [0, 1] WHERE edits[i] IS NOT NULL | {
    branch: pair[i], action: edits[i].action,
    lines: [at IN range(0, coalesce(size(edits[i].lines), 0) - 1, 2) | edits[i].lines[at..at + 2]]
  }] AS changes
