"""The group's own past, brought back for fun."""
