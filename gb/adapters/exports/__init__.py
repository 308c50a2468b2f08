"""Reads the history that chat apps export. Start with `importer.py`."""
