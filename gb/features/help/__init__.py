"""/help: one screen of things to say, and a page for each area."""
