"""The conversation around requests: asking for what is missing, amending and undoing. Start with `router`."""
