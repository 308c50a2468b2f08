"""Asks the operator's language model, in a chat that has agreed to it."""
