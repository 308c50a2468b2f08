-- 1 if GB has seen them write or join, 0 if it has seen them leave, NULL if it has seen neither.
ALTER TABLE members ADD COLUMN present INTEGER;

-- `Dr. Anil Mehta` was shown as `Dr.`, and is now `Dr. Anil`.
UPDATE members SET name = substr(saved_as, 1, length(name) + instr(substr(saved_as || ' ', length(name) + 2), ' '))
WHERE saved_as LIKE name || ' %'
AND rtrim(lower(name), '.') IN ('dr', 'mr', 'mrs', 'ms', 'prof', 'adv', 'ca', 'er', 'md', 'mohd', 'shri', 'smt');

-- How an imported name came to belong to its member: 'automatic' or 'chosen', which can both be undone;
-- 'undone', if that happened; NULL if it is the member's own name, or was merged before links could be undone.
ALTER TABLE aliases ADD COLUMN link TEXT;
-- The imported name that the row came with, to which it returns if the link is undone.
ALTER TABLE messages ADD COLUMN alias TEXT;
ALTER TABLE ledger_accounts ADD COLUMN alias TEXT;

-- The message that added a gaali to /g. An existing entry gets the latest request that holds its words.
ALTER TABLE lists ADD COLUMN message INTEGER REFERENCES messages ON DELETE SET NULL;
CREATE INDEX lists_by_message ON lists (message) WHERE message NOTNULL;
UPDATE lists SET message = (
    SELECT max(key) FROM messages
    WHERE messages.chat = lists.chat AND kind != 'bot' AND NOT public AND instr(lower(text), lists.entry)
) WHERE list = 'insults';
