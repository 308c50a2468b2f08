-- A request that waits for an answer, or that is done and can be amended or undone.
CREATE TABLE exchanges (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    time REAL NOT NULL,
    kind TEXT NOT NULL,  -- the name of the request's class
    request TEXT,  -- JSON, while it waits: [kind, fields]
    missing TEXT NOT NULL DEFAULT '',  -- the field that was last asked for
    choices TEXT NOT NULL DEFAULT '{}',  -- JSON: the words of each of the question's buttons
    stored INTEGER,  -- the key of what it stored, in its feature's table
    undo TEXT,  -- JSON: the request that takes it back
    undo_has_words INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX exchanges_by_time ON exchanges (chat, time);
CREATE INDEX exchanges_by_member ON exchanges (member);

CREATE TABLE exchange_messages (
    exchange INTEGER NOT NULL REFERENCES exchanges ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (exchange, message)
) WITHOUT ROWID;
CREATE INDEX exchange_messages_by_message ON exchange_messages (message);

-- The open questions of 0.2.0. Each takes the key of its message, which is what its buttons hold.
INSERT OR IGNORE INTO exchanges (key, chat, member, time, kind, missing, choices, request)
SELECT json_extract(state, '$.source'), chat, member, time, 'Pay',
    CASE json_extract(state, '$.missing') WHEN 'paise' THEN 'amounts' WHEN 'payer' THEN 'payers' ELSE 'sharers' END,
    '{"people": "sab", "payer": "maine"}',
    json_array('Pay', json_object(
        'kind', json_extract(draft, '$.kind'),
        'what', json_extract(draft, '$.what'),
        'payers', json(iif(payer ISNULL, '[]', json_array(json_object('named', json_array(payer))))),
        'amounts', json(iif(paise ISNULL, '[]', json_array(
            json_object('hundredths', paise, 'basis', iif(json_extract(draft, '$.each'), 'each', ''))))),
        iif(json_extract(draft, '$.with_payer'), 'companions', 'sharers'), json_object(
            'named', json((SELECT json_group_array(value) FROM json_each(draft, '$.people') WHERE value > 0)),
            'everyone', json(iif(EXISTS (SELECT 1 FROM json_each(draft, '$.people') WHERE value < 0), 'true', 'false')),
            'without', json_extract(draft, '$.out')),
        'holders', json((SELECT json_group_array(json_object('named', json_array(json_extract(value, '$[0]'))))
            FROM json_each(draft, '$.named'))),
        'shares', json((SELECT json_group_array(json_object('hundredths', json_extract(value, '$[1]')))
            FROM json_each(draft, '$.named')))))
FROM (
    SELECT *, json_extract(state, '$.draft') AS draft, json_extract(state, '$.draft.payer') AS payer,
        json_extract(state, '$.draft.paise') AS paise
    FROM talk_states WHERE name = 'payment'
);

INSERT OR IGNORE INTO exchanges (key, chat, member, time, kind, missing, request)
SELECT json_extract(state, '$.request'), chat, member, time, 'Remind', 'when',
    json_array('Remind', json_object(
        'when', json_extract(state, '$.when'),
        'text', json_extract(state, '$.text'),
        'who', json_object('named', json_extract(state, '$.targets')),
        'key', coalesce(json_extract(state, '$.changes'), 0)))
FROM talk_states WHERE name = 'reminder draft';

-- A poll's question was not stored, so such a poll is titled by its options.
INSERT OR IGNORE INTO exchanges (key, chat, member, time, kind, missing, request)
SELECT json_extract(state, '$.logged'), chat, member, time, 'MakePoll', 'options', '["MakePoll", {}]'
FROM talk_states WHERE name = 'poll_options';

DELETE FROM exchanges WHERE key NOT IN (SELECT key FROM messages);
INSERT INTO exchange_messages SELECT key, key FROM exchanges;
DELETE FROM talk_states WHERE name IN ('payment', 'reminder draft', 'poll_options');

-- Exchanges now tell which reminder a reply is about.
INSERT INTO exchanges (chat, member, time, kind, stored, undo, missing)
SELECT r.chat, m.member, m.time, 'Remind', r.key, json_array('CancelReminder', json_object('key', r.key)), m.key
FROM reminder_messages JOIN reminders AS r ON r.key = reminder JOIN messages AS m ON m.key = message;
INSERT INTO exchanges (chat, member, time, kind, stored, undo, missing)
SELECT chat, author, time, 'Pay', number,
    json_array('RemoveEntry', json_object('number', number, 'removed', json('true'), 'time', time)), message
FROM ledger_entries WHERE author NOTNULL AND message NOTNULL AND NOT removed;
INSERT INTO exchange_messages SELECT key, missing FROM exchanges WHERE stored NOTNULL;
UPDATE exchanges SET missing = '' WHERE stored NOTNULL;
DROP TABLE reminder_messages;

-- The items that one request added are amended and undone together. This is the key of its first message.
ALTER TABLE checklist_items ADD COLUMN batch INTEGER NOT NULL DEFAULT 0;
UPDATE checklist_items SET batch = coalesce(message, 0);

-- Who paid this part of a share, if it was not the entry's payer alone.
ALTER TABLE ledger_shares ADD COLUMN payer INTEGER REFERENCES ledger_accounts ON DELETE CASCADE;
CREATE INDEX ledger_shares_by_payer ON ledger_shares (payer) WHERE payer NOTNULL;
-- JSON: [account, fixed paise, weight] for each sharer, from which a changed amount is split again.
ALTER TABLE ledger_entries ADD COLUMN terms TEXT;

ALTER TABLE polls ADD COLUMN anonymous INTEGER NOT NULL DEFAULT 0;
ALTER TABLE polls ADD COLUMN multiple INTEGER NOT NULL DEFAULT 0;
-- A member may now choose several options.
ALTER TABLE poll_votes RENAME TO single_votes;
DROP INDEX poll_votes_by_member;
CREATE TABLE poll_votes (
    poll INTEGER NOT NULL REFERENCES polls ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    option INTEGER NOT NULL,  -- from 0
    PRIMARY KEY (poll, member, option)
);
CREATE INDEX poll_votes_by_member ON poll_votes (member);
INSERT INTO poll_votes SELECT * FROM single_votes;
DROP TABLE single_votes;
UPDATE inbox SET event = json_remove(json_set(event, '$[1].options', json(
    iif(json_extract(event, '$[1].option') ISNULL, '[]', json_array(json_extract(event, '$[1].option')))
)), '$[1].option') WHERE json_extract(event, '$[0]') = 'PollAnswer';

-- The notice for a language model now covers more, so each group must agree again.
UPDATE chats SET settings = json_remove(settings, '$.model_host');
