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
