"""A few big numbers in tiles, and words in pills under them."""

from collections.abc import Sequence
from dataclasses import replace

from gb.reports import fonts
from gb.reports.figures import Card, Picture
from gb.reports.labels import drawable, emoji_name, note, plain, quoted, shorten
from gb.reports.sheet import MARGIN, MUTED, PALETTE, PANEL, PAPER, RIGHT, TOP, Sheet

_TILE, _GAP = 164, 20
_FULL = RIGHT - MARGIN
_WORD, _PILL, _PADDING = 42, 68, 26
_MOST_LINES = 3


def wrap(words: Sequence[str]) -> list[list[tuple[str, float]]]:
    """Lines of (word, its pill's width), for as many words as there is room."""
    lines: list[list[tuple[str, float]]] = []
    room = 0.0
    for word in words:
        text = shorten(word, Sheet.fits(_FULL / 2, _WORD, bold=True))
        width = Sheet.width(text, _WORD, bold=True) + 2 * _PADDING
        if width > room:
            if len(lines) == _MOST_LINES:
                break
            lines.append([])
            room = _FULL
        lines[-1].append((text, width))
        room -= width + 14
    return lines


def draw_card(figure: Card) -> Picture:
    characters = fonts.chart_characters()
    lost = []
    if (title := drawable(figure.title, characters)) != plain(figure.title):
        lost.append(quoted(figure.title))
        figure = replace(figure, title=title or "Dost")
    words = [plain(word) for word in figure.words if drawable(word, characters) == plain(word) != ""]
    lines = wrap(words)
    tiles = (len(figure.facts) + 1) // 2 * (_TILE + _GAP)
    body = tiles + (86 + len(lines) * (_PILL + 14) if lines else 0)
    sheet = Sheet(figure.title, figure.subtitle, TOP + (body or 100) + 48)
    if not body:
        sheet.say_empty()
    half = (_FULL - _GAP) // 2
    for index, (value, meaning) in enumerate(figure.facts):
        x, y = MARGIN + index % 2 * (half + _GAP), TOP + index // 2 * (_TILE + _GAP)
        width = _FULL if index == len(figure.facts) - 1 and index % 2 == 0 else half
        text = drawable(value, characters)
        if text != plain(value):
            lost.append(f"{quoted(meaning)}: {quoted(value)}")
        colour = PALETTE[index % len(PALETTE)]
        sheet.box(x, y, width, _TILE, PANEL, 24)
        sheet.squeeze(
            x + 28, y + 60, text or emoji_name(value), (74, 60, 48, 38), width - 56, colour, bold=True
        )
        sheet.squeeze(x + 28, y + 124, meaning, (36, 32, 28), width - 56, MUTED)
    if lines:
        sheet.squeeze(MARGIN, TOP + tiles + 42, figure.words_heading, (40, 34), _FULL, MUTED)
        _pills(sheet, lines, TOP + tiles + 86)
    if lacking := [quoted(word) for word in figure.words if plain(word) and plain(word) not in words]:
        lost.append(f"{quoted(figure.words_heading)}: {', '.join(lacking[:5])}")
    return Picture(sheet.png(), note(lost, "\n"))


def _pills(sheet: Sheet, lines: list[list[tuple[str, float]]], top: int) -> None:
    for row, line in enumerate(lines):
        x, y = float(MARGIN), top + row * (_PILL + 14)
        for column, (word, width) in enumerate(line):
            sheet.box(x, y, width, _PILL, PALETTE[(2 * row + column) % len(PALETTE)])
            sheet.write(x + width / 2, y + _PILL / 2, word, _WORD, PAPER, bold=True, align="center")
            x += width + 14
