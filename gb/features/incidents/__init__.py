"""Incidents: the embarrassing stories that a group keeps, and /r tells."""
