"""Reading who paid what for whom, and the arithmetic of settling up."""
