"""Explores facilities, and keeps what was found. Nothing here needs a database."""
