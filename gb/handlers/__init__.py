"""What `Bot` dispatches each event to."""
