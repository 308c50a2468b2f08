"""Understanding and making conversation. Text in, values out: nothing here knows about chats or SQLite."""
