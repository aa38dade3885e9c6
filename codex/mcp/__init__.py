"""The MCP server: the library's questions as tools for a model."""
