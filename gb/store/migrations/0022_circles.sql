-- A named set of members: a flat, a team or a trip.
CREATE TABLE circles (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,
    teacher INTEGER REFERENCES members ON DELETE SET NULL,
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    time INTEGER NOT NULL,
    ends INTEGER NOT NULL DEFAULT 0  -- 0 unless it is a trip, which takes its people's bills until then
);
CREATE INDEX circles_by_chat ON circles (chat);
CREATE INDEX circles_by_teacher ON circles (teacher);
CREATE INDEX circles_by_message ON circles (message);

CREATE TABLE circle_members (
    circle INTEGER NOT NULL REFERENCES circles ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    PRIMARY KEY (circle, member)
);
CREATE INDEX circle_members_by_member ON circle_members (member);

ALTER TABLE ledger_entries ADD COLUMN circle INTEGER REFERENCES circles ON DELETE SET NULL;
CREATE INDEX ledger_entries_by_circle ON ledger_entries (circle) WHERE circle NOTNULL;

-- An entry of the kind 'monthly' counts in no balance. It is the pattern of a bill that GB offers on this day.
ALTER TABLE ledger_entries ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
-- For a monthly bill, the last month in which it was offered; for a payment of one, the month that it is for.
ALTER TABLE ledger_entries ADD COLUMN month INTEGER NOT NULL DEFAULT 0;  -- 12 * year + month
ALTER TABLE ledger_entries ADD COLUMN repeats INTEGER REFERENCES ledger_entries ON DELETE SET NULL;
CREATE INDEX ledger_entries_by_repeats ON ledger_entries (repeats) WHERE repeats NOTNULL;
