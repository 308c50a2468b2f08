"""What GB does in a chat, one file a feature."""
