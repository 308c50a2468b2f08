"""The network that speaks in a voice, and its training."""
