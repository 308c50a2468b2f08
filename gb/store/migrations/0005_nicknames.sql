CREATE TABLE nicknames (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    teacher INTEGER REFERENCES members ON DELETE CASCADE,
    message INTEGER REFERENCES messages ON DELETE SET NULL,  -- NULL if it came from a file
    time INTEGER NOT NULL,
    UNIQUE (chat, folded)
);
CREATE INDEX nicknames_by_member ON nicknames (member);
CREATE INDEX nicknames_by_teacher ON nicknames (teacher);
CREATE INDEX nicknames_by_message ON nicknames (message);
