"""One graph of plans, code and facility notes."""
