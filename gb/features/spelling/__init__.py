"""Corrections, and the words that a chat teaches."""
