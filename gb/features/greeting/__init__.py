"""What GB says on joining a group, and to /start."""
