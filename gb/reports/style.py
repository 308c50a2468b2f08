"""The measures, in pixels, and the colours that pictures and the report page share."""

# A phone shows a picture at about a third of its size, so text is about 30 pixels or more.
WIDTH = 1080
MARGIN = 64
RIGHT = WIDTH - MARGIN
#: Where the heading ends.
TOP = 230

BACKGROUND = "#171a2b"
PANEL = "#252a44"
TEXT = "#f6f3ec"
MUTED = "#a3a9c7"
ACCENT = "#ffb238"
TEAL = "#45d0c1"
PALETTE = (ACCENT, TEAL, "#ff7d9c", "#8fb0ff", "#b5e06a", "#cfa0ff")
