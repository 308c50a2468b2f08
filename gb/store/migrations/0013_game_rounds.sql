-- /asli and /kisne share their rounds. `answer` and `choice` are positions among a round's buttons.
ALTER TABLE asli_rounds RENAME TO rounds;
ALTER TABLE rounds RENAME COLUMN fake TO answer;
ALTER TABLE rounds ADD COLUMN game TEXT NOT NULL DEFAULT 'asli';
ALTER TABLE rounds ADD COLUMN line INTEGER REFERENCES messages ON DELETE SET NULL;
ALTER TABLE rounds ADD COLUMN started INTEGER NOT NULL DEFAULT 0;
DROP INDEX asli_rounds_by_end;
CREATE INDEX rounds_by_end ON rounds (chat, ends);
CREATE INDEX rounds_by_line ON rounds (line);

ALTER TABLE asli_guesses RENAME TO guesses;
ALTER TABLE guesses RENAME COLUMN real TO choice;
UPDATE guesses SET choice = NOT choice;
