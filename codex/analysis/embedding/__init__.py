"""Text to vectors, with a model that runs on this machine. Nothing here knows the graph."""
