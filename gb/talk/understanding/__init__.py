"""Reads what is said to GB: which intent it is, and its slots. Start with `model`."""
