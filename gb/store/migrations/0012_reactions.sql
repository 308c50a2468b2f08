CREATE TABLE reactions (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE CASCADE,  -- NULL if an export gave only a count
    emoji TEXT NOT NULL
);
CREATE INDEX reactions_by_message ON reactions (message);
CREATE INDEX reactions_by_member ON reactions (member);

-- Messages that laugh at another one: a reply with laughter, or a line that opens with it or has little else.
-- The view repeats the index's condition, so that reading it skips all other messages.
CREATE INDEX laughing_messages ON messages (chat, time, member, reply_to) WHERE public AND NOT forwarded
AND (reply_to NOTNULL OR length(text) <= 20 OR text GLOB '[😂🤣😆😹]*'
    OR lower(substr(text, 1, 4)) IN ('haha', 'ahah', 'hehe', 'lmao', 'lmfa', 'rofl', 'lol ', 'हाहा'))
AND (text LIKE '%haha%' OR text LIKE '%hehe%' OR text LIKE '%lmao%' OR text LIKE '%lmfao%' OR text LIKE '%rofl%'
    OR text GLOB '*[😂🤣😆😹💀]*' OR instr(text, 'हाहा')
    OR (text LIKE '%lol%' AND ' ' || lower(text) || ' ' GLOB '*[^a-z]lol[^a-km-y]*'));
CREATE VIEW laughs AS SELECT key, chat, time, member, reply_to FROM messages WHERE public AND NOT forwarded
AND (reply_to NOTNULL OR length(text) <= 20 OR text GLOB '[😂🤣😆😹]*'
    OR lower(substr(text, 1, 4)) IN ('haha', 'ahah', 'hehe', 'lmao', 'lmfa', 'rofl', 'lol ', 'हाहा'))
AND (text LIKE '%haha%' OR text LIKE '%hehe%' OR text LIKE '%lmao%' OR text LIKE '%lmfao%' OR text LIKE '%rofl%'
    OR text GLOB '*[😂🤣😆😹💀]*' OR instr(text, 'हाहा')
    OR (text LIKE '%lol%' AND ' ' || lower(text) || ' ' GLOB '*[^a-z]lol[^a-km-y]*'));
