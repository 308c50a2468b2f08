"""/merge: shows whose the imported names are, and lets members claim, link and unlink them."""
