"""GB's connections to the outside."""
