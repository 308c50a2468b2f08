"""One reader for each kind of value that members name: `people`, `numbers`, `times` and `items`."""
