// The files of the tasks in progress, whose times git is asked for.
MATCH (agent:Agent {project: $project}) USING INDEX SEEK agent:Agent(project)
WHERE @running(agent) AND @in_scope(agent)
RETURN collect(agent.path) AS paths,
  collect(CASE WHEN agent.updated IS NULL THEN coalesce(agent.path, agent.id) END) AS undated
