"""Setting, listing and firing reminders."""
