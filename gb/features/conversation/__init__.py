"""Answers what is said to GB. Start with `router`."""
