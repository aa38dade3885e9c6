"""Neo4j: the only part of codex that imports the driver, and the local server."""
