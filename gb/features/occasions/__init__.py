"""Birthdays, anniversaries and trips, which are read out of the notes."""
