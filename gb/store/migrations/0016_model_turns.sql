CREATE TABLE model_turns (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    time INTEGER NOT NULL,
    reply TEXT NOT NULL,
    sources TEXT NOT NULL  -- a JSON list of the messages whose words the reply may repeat
);
CREATE INDEX model_turns_by_time ON model_turns (chat, time);
