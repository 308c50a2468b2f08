-- The amounts hang from an account and not from a member, so that they outlast the name.
CREATE TABLE ledger_accounts (
    key INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE SET NULL,
    time INTEGER NOT NULL
);
CREATE INDEX ledger_accounts_by_chat ON ledger_accounts (chat);
CREATE INDEX ledger_accounts_by_member ON ledger_accounts (member);

CREATE TABLE ledger_entries (
    key INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    payer INTEGER NOT NULL REFERENCES ledger_accounts ON DELETE CASCADE,
    author INTEGER REFERENCES members ON DELETE SET NULL,
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    what TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (chat, number)
);
CREATE INDEX ledger_entries_by_payer ON ledger_entries (payer);
CREATE INDEX ledger_entries_by_author ON ledger_entries (author);
CREATE INDEX ledger_entries_by_message ON ledger_entries (message);

CREATE TABLE ledger_shares (
    entry INTEGER NOT NULL REFERENCES ledger_entries ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES ledger_accounts ON DELETE CASCADE,
    paise INTEGER NOT NULL
);
CREATE INDEX ledger_shares_by_entry ON ledger_shares (entry);
CREATE INDEX ledger_shares_by_account ON ledger_shares (account);
