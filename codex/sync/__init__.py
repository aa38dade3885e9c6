"""Keeps the graph a function of the files: scan, parse, link, fold, diff, write."""
