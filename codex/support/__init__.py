"""What every part needs: text, YAML and dates as people save them, files, git and progress."""
