"""Calling on people: tagging everyone, and drawing lots."""
