"""Imitations, personas and their training."""
