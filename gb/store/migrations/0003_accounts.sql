-- While GB runs as another bot, an id that belongs to the earlier account has its origin here instead.
ALTER TABLE messages ADD COLUMN account INTEGER;
ALTER TABLE messages ADD COLUMN account_origin INTEGER;
