-- A reminder that has fired, kept for some hours so that it can be snoozed. A row for each person reminded.
CREATE TABLE fired_reminders (
    reminder INTEGER NOT NULL,  -- the key that it had
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    text TEXT NOT NULL,
    request INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    source INTEGER REFERENCES messages ON DELETE CASCADE,
    topic INTEGER,
    time INTEGER NOT NULL
);
CREATE INDEX fired_reminders_by_time ON fired_reminders (chat, time);
CREATE INDEX fired_reminders_by_request ON fired_reminders (request);
CREATE INDEX fired_reminders_by_source ON fired_reminders (source);

-- A member's message that set or changed a reminder, so that a reply to GB's answer can find it.
CREATE TABLE reminder_messages (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    reminder INTEGER NOT NULL
);
