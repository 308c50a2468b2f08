-- A message that one upload added, or gave reactions to, and that a later upload holds too.
CREATE TABLE upload_claims (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,
    PRIMARY KEY (message, upload)
) WITHOUT ROWID;
CREATE INDEX upload_claims_by_upload ON upload_claims (upload);

-- The empty row of an erased message belongs to no upload, so no take-back removes it.
UPDATE messages SET upload = NULL WHERE upload NOTNULL AND kind = 'erased';

-- Chats whose log may have times that are an hour off, from Telegram's HTML.
CREATE TABLE doubtful_imports (chat INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE);
-- Earlier imports did not record whether they were HTML or JSON.
INSERT INTO doubtful_imports SELECT DISTINCT chat FROM messages WHERE imported = 'telegram';
