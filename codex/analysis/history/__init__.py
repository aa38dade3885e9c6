"""When files last changed, as git tells it, so that a fresh clone gives the same answer."""
