"""A process that stays between commands, so that a question pays for no imports and no full scan.

It is only an optimisation: whenever it is absent, busy, outdated or killed, the command does the
work itself. `client` runs at every start, so it and `wire` import next to nothing.
"""
