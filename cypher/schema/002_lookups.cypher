// Where the checks start, so that a large project does not slow a small one.
CREATE INDEX codex_plan_project IF NOT EXISTS FOR (n:Plan) ON (n.project);
CREATE INDEX codex_agent_project IF NOT EXISTS FOR (n:Agent) ON (n.project);
CREATE INDEX codex_feature_project IF NOT EXISTS FOR (n:Feature) ON (n.project);
CREATE INDEX codex_placeholders IF NOT EXISTS FOR (n:Entity) ON (n.project, n.placeholder);
CREATE INDEX codex_globs IF NOT EXISTS FOR (n:File) ON (n.project, n.pattern);
