"""Named graphs, the pin, and the text that a model receives."""
