"""Shared lists, to add to and tick off."""
