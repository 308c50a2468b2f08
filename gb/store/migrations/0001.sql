-- Every row that belongs to a chat reaches `chats` through a foreign key. Merging and erasing rely on that.

CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE chats (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id INTEGER NOT NULL,  -- Telegram's, today
    title TEXT NOT NULL,
    paired INTEGER NOT NULL DEFAULT 0,
    joined INTEGER,  -- NULL while GB is not in the chat
    posted TEXT NOT NULL DEFAULT '',  -- the local date of the last daily post
    erased INTEGER NOT NULL DEFAULT 0,  -- when an admin last erased the chat
    rehearsed TEXT NOT NULL DEFAULT '',  -- the local date on which retraining its voice was last considered
    imported INTEGER NOT NULL DEFAULT 0,  -- has any imported messages
    expired INTEGER NOT NULL DEFAULT 0,  -- no text from before this time is left
    settings TEXT NOT NULL
);

-- A group keeps its old id here after it becomes a supergroup.
CREATE TABLE addresses (
    id INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE
);

CREATE TABLE members (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER,  -- 0 is GB
    name TEXT NOT NULL,
    username TEXT,
    quiet INTEGER NOT NULL DEFAULT 0,
    gender TEXT,
    forgotten INTEGER,  -- used /forgetme: nothing of theirs up to this time may be stored
    UNIQUE (chat, user_id)
);

-- The names under which exports with no user ids know a member.
CREATE TABLE aliases (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    PRIMARY KEY (chat, name)
) WITHOUT ROWID;
CREATE INDEX aliases_by_member ON aliases (member);

-- The zone in which a chat's imports read times that have none.
CREATE TABLE import_zones (
    chat INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    zone TEXT NOT NULL
);

CREATE TABLE messages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    origin INTEGER,  -- the chat's Telegram id at the time, within which `id` is unique
    id INTEGER,
    imported TEXT,  -- telegram, whatsapp or messenger; such a row has no origin or id
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- chat, command, bot or erased
    text TEXT NOT NULL,
    marks TEXT,  -- JSON: [start, end, kind] of each stretch that the sender's app marked as a link, code or a name
    public INTEGER NOT NULL,  -- whether GB may ever show or learn from the text
    forwarded INTEGER NOT NULL,
    reply_to INTEGER,  -- a key of this table, which may be gone
    reply_member INTEGER REFERENCES members ON DELETE SET NULL,
    edited INTEGER,
    blanked INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX messages_by_id ON messages (origin, id) WHERE origin IS NOT NULL;
CREATE INDEX messages_by_time ON messages (chat, time, member, kind);
CREATE INDEX marked_messages ON messages (chat, time)
WHERE instr(text, '`') OR (marks NOTNULL AND (instr(marks, 'code') OR instr(marks, 'mention')));

CREATE TABLE raw_messages (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    json TEXT NOT NULL
);

CREATE TABLE links (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    url TEXT NOT NULL,
    PRIMARY KEY (message, position)
) WITHOUT ROWID;

CREATE TABLE gaalis (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    word TEXT NOT NULL,
    disguises TEXT NOT NULL,
    PRIMARY KEY (message, start)
) WITHOUT ROWID;

-- Where a message changes to `language` from the other one.
CREATE TABLE switches (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (message, start)
) WITHOUT ROWID;

CREATE TABLE tallies (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    hindi INTEGER NOT NULL,  -- words
    english INTEGER NOT NULL,
    typos INTEGER  -- found, whether or not GB said so; NULL if it did not look
);

-- The public messages, by key. Terms are hashes, each marked with its chat.
CREATE VIRTUAL TABLE search USING fts5 (terms, tokenize = 'ascii');
CREATE TRIGGER unindex_deleted AFTER DELETE ON messages WHEN old.public BEGIN
    DELETE FROM search WHERE rowid = old.key;
END;
CREATE TRIGGER unindex_changed AFTER UPDATE OF text, public ON messages WHEN old.public BEGIN
    DELETE FROM search WHERE rowid = old.key;
END;
CREATE TRIGGER reindex_moved AFTER UPDATE OF chat ON messages WHEN old.public BEGIN
    UPDATE search SET terms = replace(terms, ' ' || old.chat || 'x', ' ' || new.chat || 'x') WHERE rowid = old.key;
END;

CREATE TABLE corrections (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    typo TEXT NOT NULL,
    fix TEXT NOT NULL,
    kind TEXT NOT NULL
);
CREATE INDEX corrections_by_message ON corrections (message);
CREATE INDEX corrections_by_typo ON corrections (chat, typo);

CREATE TABLE presses (
    key INTEGER PRIMARY KEY,
    correction INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    vote TEXT NOT NULL,  -- right, word or wrong
    time INTEGER NOT NULL
);
CREATE INDEX presses_by_correction ON presses (correction, member);

-- A person's last press is their vote.
CREATE VIEW votes AS
SELECT * FROM presses AS p WHERE NOT EXISTS (
    SELECT 1 FROM presses WHERE correction = p.correction AND member = p.member AND key > p.key
);

-- When GB last did something to a member that it must not do too often.
CREATE TABLE cooldowns (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    name TEXT NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (member, name)
) WITHOUT ROWID;

CREATE TABLE words (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    word TEXT NOT NULL,
    count INTEGER NOT NULL,
    source TEXT NOT NULL,  -- vote or text
    PRIMARY KEY (chat, word)
) WITHOUT ROWID;
CREATE INDEX words_by_ending ON words (chat, substr(word, -3), count);

CREATE TABLE word_pairs (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (chat, first, second)
) WITHOUT ROWID;

-- Uses of words that GB does not know. Tied to their messages, so that they are erased with them.
CREATE TABLE sightings (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    word TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (chat, word, member, message)
) WITHOUT ROWID;
CREATE INDEX sightings_by_message ON sightings (message);

-- The counts that /new reported.
CREATE TABLE lessons (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    article TEXT,
    total INTEGER NOT NULL,
    new INTEGER NOT NULL,
    distinct_words INTEGER NOT NULL
);

CREATE TABLE notes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    member INTEGER REFERENCES members ON DELETE SET NULL,
    time INTEGER NOT NULL,
    retired INTEGER,  -- when it was overwritten or forgotten
    undone INTEGER NOT NULL DEFAULT 0  -- retired by an undo
);
CREATE INDEX notes_by_name ON notes (chat, folded);
CREATE INDEX retired_notes ON notes (retired) WHERE retired IS NOT NULL;

-- The logged messages that hold a note's value.
CREATE TABLE note_copies (
    note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (note, message)
) WITHOUT ROWID;
CREATE INDEX note_copies_by_message ON note_copies (message);

CREATE TABLE incidents (
    key INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    about INTEGER REFERENCES members ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE SET NULL,
    time INTEGER NOT NULL,
    source INTEGER,  -- the key of the message that it was taken from, which may be gone
    told INTEGER NOT NULL DEFAULT 0  -- its place in the current round; 0 if still to come
);
CREATE INDEX incidents_by_chat ON incidents (chat, number);

-- What a feature remembers of its conversation with a member.
CREATE TABLE talk_states (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    name TEXT NOT NULL,
    time INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (member, name)
);
CREATE INDEX talk_states_by_time ON talk_states (chat, time);

-- GB's messages that were conversation, so that a reply to one addresses GB.
CREATE TABLE spoken (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    source TEXT NOT NULL,
    said INTEGER NOT NULL  -- a hash of the text
);
CREATE INDEX spoken_by_chat ON spoken (chat);

CREATE TABLE talk_votes (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    source TEXT NOT NULL,
    said INTEGER NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (message, member)
) WITHOUT ROWID;
CREATE INDEX talk_votes_by_text ON talk_votes (chat, said);

CREATE TABLE reminders (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    due INTEGER NOT NULL,
    schedule TEXT NOT NULL,  -- JSON
    text TEXT NOT NULL,
    request INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    source INTEGER REFERENCES messages ON DELETE CASCADE,  -- the message replied to, if that is the subject
    topic INTEGER
);
CREATE INDEX reminders_by_due ON reminders (chat, due);
CREATE INDEX reminders_by_request ON reminders (request);
CREATE INDEX reminders_by_source ON reminders (source);

-- A chat's own voice. Its folder is removed once its row is gone.
CREATE TABLE voices (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    folder TEXT NOT NULL,
    since INTEGER NOT NULL,
    last INTEGER NOT NULL,
    ready INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX voices_by_chat ON voices (chat);
CREATE TABLE voice_members (
    voice INTEGER NOT NULL REFERENCES voices ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    lines INTEGER NOT NULL,
    PRIMARY KEY (voice, member)
) WITHOUT ROWID;
CREATE TRIGGER discard_voice_of_member AFTER UPDATE OF quiet, forgotten ON members
WHEN new.quiet OR new.forgotten BEGIN
    DELETE FROM voices WHERE key IN (SELECT voice FROM voice_members WHERE member = new.key);
END;
CREATE TRIGGER discard_voice_of_hidden AFTER UPDATE OF public ON messages WHEN old.public AND NOT new.public BEGIN
    DELETE FROM voices WHERE chat = old.chat AND old.time >= since AND old.key <= last;
END;

CREATE TABLE asli_rounds (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    fake INTEGER NOT NULL,
    author INTEGER REFERENCES members ON DELETE SET NULL,
    message_id INTEGER,
    topic INTEGER,
    ends INTEGER  -- NULL once revealed
);
CREATE INDEX asli_rounds_by_end ON asli_rounds (chat, ends);
CREATE TABLE asli_guesses (
    round INTEGER NOT NULL REFERENCES asli_rounds ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    real INTEGER NOT NULL,
    PRIMARY KEY (round, member)
) WITHOUT ROWID;

-- A chat's own word lists, such as its additions to /g.
CREATE TABLE lists (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    list TEXT NOT NULL,
    entry TEXT NOT NULL,
    UNIQUE (chat, list, entry)
);

-- Events with no row of their own, kept for a while so that a replay changes nothing.
CREATE TABLE seen (event TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;

-- Erasures under way: of one member's messages, or with no member, of all. They go by message key.
CREATE TABLE erasures (
    key INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE CASCADE,
    done INTEGER NOT NULL,
    last INTEGER NOT NULL
);

CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE CASCADE,
    message_id INTEGER,
    topic INTEGER,
    name TEXT NOT NULL,
    args TEXT NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0  -- starts that no result or clean stop followed
);
CREATE INDEX jobs_by_member ON jobs (member);

CREATE TABLE outbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    is_press INTEGER NOT NULL,
    urgency INTEGER NOT NULL,
    asker INTEGER NOT NULL,
    note INTEGER REFERENCES notes ON DELETE CASCADE,
    time REAL NOT NULL,
    tried INTEGER NOT NULL DEFAULT 0,
    reply TEXT NOT NULL,
    picture BLOB
);
CREATE INDEX outbox_by_chat ON outbox (chat_id, is_press, urgency, asker);
