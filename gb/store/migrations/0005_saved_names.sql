-- The name in the exporter's address book, until Telegram gives the member's own. It is matched, never shown.
ALTER TABLE members ADD COLUMN saved_as TEXT;
CREATE TRIGGER drop_saved_name AFTER UPDATE OF name ON members WHEN new.name = '' BEGIN
    UPDATE members SET saved_as = NULL WHERE key = new.key;
END;

-- Schema 1 showed those names whole. This follows `shown_name` in members.py.
UPDATE members SET saved_as = name
WHERE coalesce(user_id, 1) > 0 AND username IS NULL AND name NOT IN ('', 'Deleted Account') AND key IN (
    SELECT member FROM messages GROUP BY member
    HAVING count(origin) = 0 AND max(imported IN ('telegram', 'whatsapp'))
);
UPDATE members SET name = ltrim(replace(replace(name, char(160), ' '), char(8239), ' '), '~ ')
WHERE saved_as NOTNULL;
UPDATE members
SET name = replace(replace(replace(replace(replace(name, ' ', ''), '-', ''), char(8209), ''), '(', ''), ')', '')
WHERE saved_as NOTNULL AND name GLOB '[+(0-9]*' AND name GLOB '*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*';
UPDATE members SET name = substr(name, 1, instr(name || ' ', ' ') - 1) WHERE saved_as NOTNULL;
UPDATE members SET name = '…' || substr(rtrim(name, replace(replace(replace(replace(replace(
    replace(replace(replace(replace(replace(name, '0', ''), '1', ''), '2', ''), '3', ''), '4', ''),
    '5', ''), '6', ''), '7', ''), '8', ''), '9', '')), -4)
WHERE saved_as NOTNULL AND name GLOB '*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*[0-9]*';
