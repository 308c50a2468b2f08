CREATE TABLE media (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    type TEXT NOT NULL  -- sticker, photo, voice or video
);

INSERT OR IGNORE INTO media
SELECT message, replace(replace(field.key, 'live_', ''), '_note', '')
FROM raw_messages CROSS JOIN json_each(iif(json_valid(raw_messages.json), raw_messages.json, '{}')) AS field
WHERE field.key IN ('sticker', 'photo', 'live_photo', 'voice', 'video', 'video_note')
AND (SELECT kind FROM messages WHERE key = message) IN ('chat', 'command');
