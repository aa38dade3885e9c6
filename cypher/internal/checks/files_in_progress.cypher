// The files of the agents in progress, whose times git is asked for.
MATCH (agent:Agent {project: $project, status: 'WIP'}) USING INDEX agent:Agent(project)
WHERE $archived OR NOT coalesce(agent.archived, false)
RETURN collect(agent.path) AS paths
