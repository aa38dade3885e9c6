// Spares later searches the look for entities without a vector, until the next sync writes.
MATCH (project:Project {name: $project})
SET project.embedded_at = $mark
