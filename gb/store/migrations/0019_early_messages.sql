-- Messages from a new supergroup that came before Telegram said which group it was.
CREATE TABLE early_messages (
    key INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    received REAL NOT NULL,
    event TEXT NOT NULL  -- as in the inbox
);
