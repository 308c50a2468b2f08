-- A row for each public message that has been read. The fact 'read' is the key that reading has reached.
CREATE TABLE readings (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    mood REAL  -- NULL for a forward, or where there are no words
);

-- What the tagger took for a name. Whether it is one is decided from the whole chat, when it is shown.
CREATE TABLE name_mentions (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    term TEXT NOT NULL,  -- the search keys of its words
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    time INTEGER NOT NULL,
    name TEXT NOT NULL,  -- as typed
    PRIMARY KEY (message, term)
) WITHOUT ROWID;
CREATE INDEX name_mentions_by_term ON name_mentions (chat, term, time);

-- Edited messages, which are read again.
CREATE TABLE rereadings (message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE);
CREATE TRIGGER reread_edited AFTER UPDATE OF text ON messages WHEN new.public BEGIN
    INSERT OR IGNORE INTO rereadings VALUES (new.key);
END;

CREATE TRIGGER unread_hidden AFTER UPDATE OF public ON messages WHEN old.public AND NOT new.public BEGIN
    DELETE FROM readings WHERE message = old.key;
    DELETE FROM name_mentions WHERE message = old.key;
END;
