"""Setting, listing, changing and firing reminders."""
