"""Swearing on request, and counting it."""
