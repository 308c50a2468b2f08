"""The group's memory: questions about the past, counts, catching up and topics."""
