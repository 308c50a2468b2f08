-- Part 1: the schema.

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

DROP INDEX marked_messages;
CREATE INDEX marked_messages ON messages (chat, time)
WHERE instr(text, '`') OR (marks NOTNULL AND (instr(marks, 'code') OR instr(marks, 'mention') OR instr(marks, 'spoiler')));

-- While GB runs as another bot, an id that belongs to the earlier account has its origin here instead.
ALTER TABLE messages ADD COLUMN account INTEGER;
ALTER TABLE messages ADD COLUMN account_origin INTEGER;

-- Updates that are confirmed but not yet handled, because their chat has used its share of the time.
CREATE TABLE inbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    event TEXT NOT NULL,
    starts INTEGER NOT NULL DEFAULT 0  -- how often GB has started with this first in its chat's line
);
CREATE INDEX inbox_by_chat ON inbox (chat);

-- When the chat's auto-delete timer takes the message, if it was on.
ALTER TABLE messages ADD COLUMN expires INTEGER;
CREATE INDEX expiring_messages ON messages (chat, expires) WHERE expires NOTNULL AND NOT blanked;

-- A voice learns nothing that expires within two days, so it outlives such text.
DROP TRIGGER discard_voice_of_hidden;
CREATE TRIGGER discard_voice_of_hidden AFTER UPDATE OF public ON messages WHEN old.public AND NOT new.public BEGIN
    DELETE FROM voices WHERE chat = old.chat AND old.time >= since AND old.key <= last
    AND NOT coalesce(old.expires <= (SELECT time FROM messages WHERE key = last) + 172800, 0);
END;

-- Whose words a loaded note holds, if not its author's. Otherwise `note_copies` tells.
ALTER TABLE notes ADD COLUMN about INTEGER REFERENCES members ON DELETE CASCADE;

-- What a command added to `words` and `word_pairs`. Deleting a row takes that much away again.
CREATE TABLE taught_words (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    word TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (message, word)
) WITHOUT ROWID;
CREATE TRIGGER untaught_word AFTER DELETE ON taught_words BEGIN
    UPDATE words SET count = count - old.count
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND word = old.word;
    DELETE FROM words
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND word = old.word AND count <= 0;
END;

CREATE TABLE taught_pairs (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (message, first, second)
) WITHOUT ROWID;
CREATE TRIGGER untaught_pair AFTER DELETE ON taught_pairs BEGIN
    UPDATE word_pairs SET count = count - old.count
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND first = old.first AND second = old.second;
    DELETE FROM word_pairs
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND first = old.first AND second = old.second
    AND count <= 0;
END;

-- The name in the exporter's address book, until Telegram gives the member's own. It is matched, never shown.
ALTER TABLE members ADD COLUMN saved_as TEXT;
CREATE TRIGGER drop_saved_name AFTER UPDATE OF name ON members WHEN new.name = '' BEGIN
    UPDATE members SET saved_as = NULL WHERE key = new.key;
END;

-- Part 2: the rows that schema 1 stored.

-- Schema 1 kept spoilers only in the raw JSON, in UTF-16 units, so the whole message is hidden.
UPDATE messages SET marks = json_insert(coalesce(marks, '[]'), '$[#]', json_array(0, length(text), 'spoiler'))
WHERE key IN (SELECT message FROM raw_messages WHERE instr(json, '"type":"spoiler"'));
UPDATE notes SET spoiler = 1
WHERE key IN (SELECT note FROM note_copies JOIN messages ON key = message WHERE instr(marks, 'spoiler'));
UPDATE incidents SET spoiler = 1 WHERE source IN (SELECT key FROM messages WHERE instr(marks, 'spoiler'));
DELETE FROM sightings WHERE message IN (SELECT key FROM messages WHERE instr(marks, 'spoiler'));

-- Schema 1 kept all of Telegram's JSON. Of media and forwards, only the kind stays, and a sticker's emoji.
CREATE TEMP TABLE raw_fields (name TEXT PRIMARY KEY, whole INTEGER NOT NULL);
INSERT INTO raw_fields SELECT value, 1 FROM json_each('[
    "message_id", "from", "sender_chat", "chat", "date", "edit_date", "text", "entities", "caption",
    "caption_entities", "message_thread_id", "is_topic_message", "media_group_id", "has_media_spoiler",
    "is_automatic_forward", "reply_to_message", "external_reply", "quote"
]');
INSERT INTO raw_fields SELECT value, 0 FROM json_each('[
    "rich_message", "animation", "audio", "document", "live_photo", "paid_media", "photo", "sticker", "story",
    "video", "video_note", "voice", "checklist", "contact", "dice", "game", "poll", "venue", "location",
    "invoice", "giveaway", "forward_origin", "via_bot"
]');

UPDATE raw_messages SET json = (
    SELECT json_group_object(field.key, json(CASE
        WHEN field.key = 'sticker' THEN json_patch('{}', json_object('emoji', json_extract(field.value, '$.emoji')))
        WHEN NOT whole THEN '{}'
        WHEN field.type IN ('true', 'false', 'null') THEN field.type
        WHEN field.type IN ('object', 'array') THEN field.value
        ELSE json_quote(field.value)
    END))
    FROM json_each(raw_messages.json) AS field CROSS JOIN raw_fields ON name = field.key
)
WHERE json_valid(json) AND EXISTS (
    SELECT 1 FROM json_each(raw_messages.json) WHERE key NOT IN (SELECT name FROM raw_fields WHERE whole)
);
DROP TABLE raw_fields;

-- Of an earlier /new, the words that the member typed can still be known.
INSERT INTO taught_words
SELECT m.key, word, 1 FROM lessons CROSS JOIN messages AS m ON m.key = message CROSS JOIN words USING (chat)
WHERE article IS NULL AND source = 'text' AND instr(lower(m.text) || ' ', ' ' || word || ' ');
INSERT INTO taught_pairs
SELECT m.key, first, second, 1 FROM lessons CROSS JOIN messages AS m ON m.key = message CROSS JOIN word_pairs USING (chat)
WHERE article IS NULL AND instr(lower(m.text) || ' ', ' ' || first || ' ' || second || ' ');

-- Schema 1 left the hashes of blanked and edited text in the index.
INSERT OR REPLACE INTO facts SELECT 'sweep', -1 WHERE EXISTS (SELECT 1 FROM messages WHERE blanked OR edited);

-- Schema 1 showed address-book names whole. This follows `shown_name` in members.py.
UPDATE members SET saved_as = name
WHERE coalesce(user_id, 1) > 0 AND username IS NULL AND name NOT IN ('', 'Deleted Account') AND key IN (
    SELECT member FROM messages GROUP BY member
    HAVING count(origin) = 0 AND max(imported IN ('telegram', 'whatsapp'))
);
UPDATE members SET name = ltrim(replace(replace(name, char(160), ' '), char(8239), ' '), '~ ')
WHERE saved_as NOTNULL;
UPDATE members
SET name = replace(replace(replace(replace(replace(name, ' ', ''), '-', ''), char(8209), ''), '(', ''), ')', '')
WHERE saved_as NOTNULL AND name GLOB '[+(0-9]*' AND name GLOB '*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*';
UPDATE members SET name = substr(name, 1, instr(name || ' ', ' ') - 1) WHERE saved_as NOTNULL;
UPDATE members SET name = '…' || substr(rtrim(name, replace(replace(replace(replace(replace(
    replace(replace(replace(replace(replace(name, '0', ''), '1', ''), '2', ''), '3', ''), '4', ''),
    '5', ''), '6', ''), '7', ''), '8', ''), '9', '')), -4)
WHERE saved_as NOTNULL AND name GLOB '*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*';

-- Schema 1 logged a reply's text by default, so none of its replies can vouch for itself.
UPDATE outbox SET reply = json_remove(json_set(reply,
    '$.repeats_members', json('true'),
    '$.source', json_extract(reply, '$.talk'),
    '$.line_hash', json_extract(reply, '$.said')
), '$.quotes', '$.talk', '$.said');
