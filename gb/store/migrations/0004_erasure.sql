-- When the chat's auto-delete timer takes the message, if it was on.
ALTER TABLE messages ADD COLUMN expires INTEGER;
CREATE INDEX expiring_messages ON messages (chat, expires) WHERE expires NOTNULL AND NOT blanked;

-- A voice learns nothing that expires within two days, so it outlives such text.
DROP TRIGGER discard_voice_of_hidden;
CREATE TRIGGER discard_voice_of_hidden AFTER UPDATE OF public ON messages WHEN old.public AND NOT new.public BEGIN
    DELETE FROM voices WHERE chat = old.chat AND old.time >= since AND old.key <= last
    AND NOT coalesce(old.expires <= (SELECT time FROM messages WHERE key = last) + 172800, 0);
END;

-- Whose words a loaded note holds, if not its author's. Otherwise `note_copies` tells.
ALTER TABLE notes ADD COLUMN about INTEGER REFERENCES members ON DELETE CASCADE;

-- What a command added to `words` and `word_pairs`. Deleting a row takes that much away again.
CREATE TABLE taught_words (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    word TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (message, word)
) WITHOUT ROWID;
CREATE TRIGGER untaught_word AFTER DELETE ON taught_words BEGIN
    UPDATE words SET count = count - old.count
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND word = old.word;
    DELETE FROM words
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND word = old.word AND count <= 0;
END;

CREATE TABLE taught_pairs (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (message, first, second)
) WITHOUT ROWID;
CREATE TRIGGER untaught_pair AFTER DELETE ON taught_pairs BEGIN
    UPDATE word_pairs SET count = count - old.count
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND first = old.first AND second = old.second;
    DELETE FROM word_pairs
    WHERE chat = (SELECT chat FROM messages WHERE key = old.message) AND first = old.first AND second = old.second
    AND count <= 0;
END;

-- Of an earlier /new, the words that the member typed can still be known.
INSERT INTO taught_words
SELECT m.key, word, 1 FROM lessons CROSS JOIN messages AS m ON m.key = message CROSS JOIN words USING (chat)
WHERE article IS NULL AND source = 'text' AND instr(lower(m.text) || ' ', ' ' || word || ' ');
INSERT INTO taught_pairs
SELECT m.key, first, second, 1 FROM lessons CROSS JOIN messages AS m ON m.key = message CROSS JOIN word_pairs USING (chat)
WHERE article IS NULL AND instr(lower(m.text) || ' ', ' ' || first || ' ' || second || ' ');

-- Schema 1 left the hashes of blanked and edited text in the index.
INSERT OR REPLACE INTO facts SELECT 'sweep', -1 WHERE EXISTS (SELECT 1 FROM messages WHERE blanked OR edited);
