"""Bytes in, records out. A loader opens no database and prints nothing.

Each sub-package lists its loaders in `LOADERS`. Every command imports those lists, so a loader
imports its parser inside `parse`.
"""
