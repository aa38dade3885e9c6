"""Definitions and their uses, read through tree-sitter with no compiler or index.

A language's rules drive a `Reader`, which makes the facts of one file. The `Resolver` binds them
to the rest of the workspace, and is the same for every language.
"""
