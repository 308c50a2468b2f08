"""Real Telegram polls, their votes and their results."""
