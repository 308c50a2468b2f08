"""What every feature builds on. Start with `requests`, `context` and `declarations`."""
