"""Importing a group's history through Telegram, with no shell."""
