-- What a member said that a sentence meant, by pressing one of GB's readings.
CREATE TABLE taught_intents (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    intent TEXT NOT NULL
);
CREATE INDEX taught_intents_by_chat ON taught_intents (chat);
