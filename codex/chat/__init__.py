"""Chat with a model that has the pinned graph and MCP tools. `engine.Chat` is the way in."""
