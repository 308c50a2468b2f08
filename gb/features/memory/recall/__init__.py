"""Finds the messages that answer a question about the past. Start with `ranking`."""
