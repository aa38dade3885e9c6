// The task $id, and where it stands once the waves are filled.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
RETURN agent.name AS name, agent.status AS status, agent.path AS path,
  coalesce(agent.archived, false) AS archived, NOT agent:Scratch AS finished,
  NOT @is_work(agent) AND NOT @finished(agent) AS grouping,
  agent.running AS running, agent.wave AS wave, agent.hold AS hold,
  agent.earliest IS NULL AS in_cycle, agent.held_by AS held_by,
  head(COLLECT {
    MATCH (branch:Branch)-[work:WORKS_ON]->(agent) WHERE branch.name <> branch.base
    RETURN {name: branch.name, done: coalesce(work.progress = 'done', false)}
    ORDER BY size(coalesce(branch.stacked_on, [])), branch.id
  }) AS branch
