-- Updates that are confirmed but not yet handled, because their chat has used its share of the time.
CREATE TABLE inbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    event TEXT NOT NULL,
    starts INTEGER NOT NULL DEFAULT 0  -- how often GB has started with this first in its chat's line
);
CREATE INDEX inbox_by_chat ON inbox (chat);
