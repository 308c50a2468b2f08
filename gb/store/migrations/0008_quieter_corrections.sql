-- Telegram's id of GB's message, once it is sent, and whether the writer has since edited the typo away.
ALTER TABLE corrections ADD COLUMN sent_as INTEGER;
ALTER TABLE corrections ADD COLUMN mended INTEGER NOT NULL DEFAULT 0;

-- Apostrophe fixes were on by default, and stay so in the chats that exist.
UPDATE chats SET settings = json_insert(settings, '$.apostrophes', json('true'));

-- The detector that the chat's gaalis were counted with, or are being recounted with. Empty if unknown.
ALTER TABLE chats ADD COLUMN gaali_digest TEXT NOT NULL DEFAULT '';
