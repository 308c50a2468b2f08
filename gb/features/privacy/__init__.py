"""What GB stores, and the ways to make it forget."""
