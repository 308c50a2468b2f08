-- An export that an admin sent through Telegram. The row lasts until its import is taken back.
CREATE TABLE uploads (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE SET NULL,  -- who sent it
    state TEXT NOT NULL,  -- running, done or undoing
    -- These four are NULL unless it is running.
    private_chat INTEGER,
    status_message INTEGER,  -- GB's message there, which shows the progress
    file_id TEXT,
    suffix TEXT,
    percent INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0  -- the percentage in that message
);
CREATE INDEX uploads_by_chat ON uploads (chat);
CREATE INDEX uploads_by_member ON uploads (member);

-- The upload that made the row. A member has 0 if that was taken back while something else needed them.
ALTER TABLE messages ADD COLUMN upload INTEGER;
ALTER TABLE reactions ADD COLUMN upload INTEGER;
ALTER TABLE members ADD COLUMN upload INTEGER;
CREATE INDEX messages_by_upload ON messages (upload) WHERE upload NOTNULL;
CREATE INDEX reactions_by_upload ON reactions (upload) WHERE upload NOTNULL;
