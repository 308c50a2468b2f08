"""Reads requests for reminders, and works out when they are due."""
