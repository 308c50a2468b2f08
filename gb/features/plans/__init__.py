"""Planning together: polls, lists and calling people."""
