CREATE TABLE checklists (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,  -- empty for the list that was never named
    member INTEGER REFERENCES members ON DELETE SET NULL,
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    used INTEGER NOT NULL
);
CREATE INDEX checklists_by_chat ON checklists (chat);
CREATE INDEX checklists_by_member ON checklists (member);
CREATE INDEX checklists_by_message ON checklists (message);

CREATE TABLE checklist_items (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    checklist INTEGER NOT NULL REFERENCES checklists ON DELETE CASCADE,
    text TEXT NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    time INTEGER NOT NULL
);
CREATE INDEX checklist_items_by_checklist ON checklist_items (checklist);
CREATE INDEX checklist_items_by_member ON checklist_items (member);
CREATE INDEX checklist_items_by_message ON checklist_items (message);
