-- A search that was waiting gains the arguments of its first page, with no filters.
UPDATE jobs SET args = json_set(
    args, '$.page', 0, '$.words', json('[]'), '$.members', json('[]'), '$.span', json('[0, 1099511627776]')
) WHERE name = 'search';
