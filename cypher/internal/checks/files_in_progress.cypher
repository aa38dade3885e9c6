// The files of the agents in progress, whose times git is asked for.
MATCH (agent:Agent {project: $project, status: 'WIP'}) USING INDEX SEEK agent:Agent(project)
WHERE $archived OR NOT coalesce(agent.archived, false)
RETURN collect(agent.path) AS paths,
  collect(CASE WHEN agent.updated IS NULL THEN coalesce(agent.path, agent.id) END) AS undated
