"""All of GB's SQL, one file a subject."""
