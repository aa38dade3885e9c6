"""One module for each command, named after it, with a click `command` in it.

A module imports what its work needs inside the function, so `codex --help` stays quick.
"""
