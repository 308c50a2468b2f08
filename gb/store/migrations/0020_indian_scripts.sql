-- Words in Bengali, Gurmukhi, Gujarati, Oriya and the southern scripts have new search keys.
UPDATE search SET terms = (SELECT search_terms(chat, text, marks) FROM messages WHERE key = search.rowid)
WHERE rowid IN (
    SELECT key FROM messages WHERE public AND text GLOB '*[' || char(0x980) || '-' || char(0xd7f) || ']*'
);
