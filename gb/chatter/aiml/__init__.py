"""An AIML interpreter: `reading` parses files, `graph` matches, and `interpreter` fills in templates."""
