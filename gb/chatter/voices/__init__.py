"""Small neural voices. Importing this package loads no numpy; `voice` and `training` do."""
