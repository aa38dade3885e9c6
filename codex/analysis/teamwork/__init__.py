"""Agents that work side by side: claiming a task, its brief, and guarding the files of others."""
