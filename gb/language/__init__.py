"""Text in, values out. Nothing here knows about chats, SQLite or Telegram."""
