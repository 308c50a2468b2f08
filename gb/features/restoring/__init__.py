"""Brings back a note or an incident that was overwritten or removed."""
