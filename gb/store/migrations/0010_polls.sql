CREATE TABLE polls (
    key INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,  -- the request, whose words these are
    post INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,  -- GB's message that holds the poll
    id TEXT NOT NULL,  -- Telegram's, which is all that a vote names
    question TEXT NOT NULL,
    options TEXT NOT NULL  -- JSON
);
CREATE INDEX polls_by_chat ON polls (chat);
CREATE INDEX polls_by_message ON polls (message);
CREATE INDEX polls_by_post ON polls (post);
CREATE INDEX polls_by_id ON polls (id);

CREATE TABLE poll_votes (
    poll INTEGER NOT NULL REFERENCES polls ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    option INTEGER NOT NULL,  -- from 0
    PRIMARY KEY (poll, member)
);
CREATE INDEX poll_votes_by_member ON poll_votes (member);
