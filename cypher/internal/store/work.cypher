// The tasks, plans and features, with what their state is worked out from.
MATCH (work:Agent|Plan|Feature {project: $project})
RETURN collect(work {.id, .status, .placeholder, .state, .superseded, .tracker, .key}) AS work
