"""Measures GB, beside its peers where it has any."""
