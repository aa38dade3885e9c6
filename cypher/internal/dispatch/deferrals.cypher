// The moments at which a schedule changes although the graph does not.
MATCH (work:Agent {project: $project}) USING INDEX work:Agent(project)
WHERE work.not_before IS NOT NULL
RETURN collect(DISTINCT datetime(work.not_before).epochMillis) AS moments
