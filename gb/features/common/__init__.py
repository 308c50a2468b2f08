"""What every feature builds on. Start with `context` and `declaration`."""
