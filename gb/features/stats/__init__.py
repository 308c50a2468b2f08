"""Pictures, on demand and by the day."""
