"""Builds the tables in data/ from the corpora."""
