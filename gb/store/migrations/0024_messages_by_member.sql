-- A report has a card for each member, and without this each card reads the whole chat.
CREATE INDEX messages_by_member ON messages (member, time);
