-- Schema 1 logged a reply's text by default, so none of its replies can vouch for itself.
UPDATE outbox SET reply = json_remove(json_set(reply,
    '$.repeats_members', json('true'),
    '$.source', json_extract(reply, '$.talk'),
    '$.line_hash', json_extract(reply, '$.said')
), '$.quotes', '$.talk', '$.said');
