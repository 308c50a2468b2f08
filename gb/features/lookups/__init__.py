"""Looks a thing up on Wikipedia."""
