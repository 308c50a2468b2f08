"""The one rule for what GB may repeat of its members' words."""
