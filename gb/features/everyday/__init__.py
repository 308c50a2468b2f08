"""Everyday requests that have no command."""
