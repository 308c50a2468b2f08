"""Reads notes, and questions about them, from plain sentences."""
