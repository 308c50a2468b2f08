ALTER TABLE members ADD COLUMN uncorrected INTEGER NOT NULL DEFAULT 0;  -- used /chup spelling

ALTER TABLE notes ADD COLUMN spoiler INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notes ADD COLUMN retired_by INTEGER REFERENCES members ON DELETE SET NULL;

ALTER TABLE incidents ADD COLUMN spoiler INTEGER NOT NULL DEFAULT 0;
-- When someone other than its author deleted it. It can be brought back for a while.
ALTER TABLE incidents ADD COLUMN retired INTEGER;
CREATE INDEX retired_incidents ON incidents (chat, retired) WHERE retired IS NOT NULL;

-- Digests of the passwords that notes once held, so that quotes still mask them.
CREATE TABLE past_secrets (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    PRIMARY KEY (chat, digest)
) WITHOUT ROWID;

-- Schema 1 kept spoilers only in the raw JSON, in UTF-16 units, so the whole message is hidden.
UPDATE messages SET marks = json_insert(coalesce(marks, '[]'), '$[#]', json_array(0, length(text), 'spoiler'))
WHERE key IN (SELECT message FROM raw_messages WHERE instr(json, '"type":"spoiler"'));
UPDATE notes SET spoiler = 1
WHERE key IN (SELECT note FROM note_copies JOIN messages ON key = message WHERE instr(marks, 'spoiler'));
UPDATE incidents SET spoiler = 1 WHERE source IN (SELECT key FROM messages WHERE instr(marks, 'spoiler'));
DELETE FROM sightings WHERE message IN (SELECT key FROM messages WHERE instr(marks, 'spoiler'));

DROP INDEX marked_messages;
CREATE INDEX marked_messages ON messages (chat, time)
WHERE instr(text, '`') OR (marks NOTNULL AND (instr(marks, 'code') OR instr(marks, 'mention') OR instr(marks, 'spoiler')));
