"""How each command looks. A module has the name of the one in `operations/` that it shows."""
