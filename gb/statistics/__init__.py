"""The log in, figures out. Light to import, since each request runs it in a new process."""
