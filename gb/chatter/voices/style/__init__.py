"""Tells a voice's own subjects, and puts other replies into its style."""
