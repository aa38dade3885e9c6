"""Text, YAML and dates as people really save them. Every reader starts here."""
