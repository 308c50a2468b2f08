"""GB: a Telegram bot for groups of friends who chat in Hinglish."""
