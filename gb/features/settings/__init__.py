"""/settings for a chat's admins; /chup and /gender for each member."""
