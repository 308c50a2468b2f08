"""Notes: things that the group asked GB to remember, and the dates in them."""
