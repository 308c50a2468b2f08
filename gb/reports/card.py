"""A few big numbers in tiles, and words in pills under them."""

from collections.abc import Sequence
from dataclasses import replace

from gb.reports.canvas import Canvas, empty_picture, fits, text_width
from gb.reports.figures import Card, Picture
from gb.reports.labels import drawable, note, plain, quoted, shorten
from gb.reports.style import BACKGROUND, MARGIN, MUTED, PALETTE, PANEL, RIGHT, TOP

_TILE, _GAP = 164, 20
_FULL = RIGHT - MARGIN
_WORD, _PILL, _PADDING = 42, 68, 26
_MOST_LINES = 3


def wrap(words: Sequence[str]) -> list[list[tuple[str, float]]]:
    """Lines of (word, its pill's width), for as many words as there is room."""
    lines: list[list[tuple[str, float]]] = []
    room = 0.0
    for word in words:
        text = shorten(word, fits(_FULL / 2, _WORD, bold=True))
        width = text_width(text, _WORD, bold=True) + 2 * _PADDING
        if width > room:
            if len(lines) == _MOST_LINES:
                break
            lines.append([])
            room = _FULL
        lines[-1].append((text, width))
        room -= width + 14
    return lines


def draw_card(figure: Card) -> Picture:
    lost = []
    if (title := drawable(figure.title)) != plain(figure.title):
        lost.append(quoted(figure.title))
        figure = replace(figure, title=title or "Dost")
    words = [plain(word) for word in figure.words if drawable(word) == plain(word) != ""]
    left_out = [quoted(word) for word in figure.words if plain(word) and plain(word) not in words]
    lacking = [f"{quoted(figure.words_heading)}: {', '.join(left_out[:5])}"] if left_out else []
    lines = wrap(words)
    tiles = (len(figure.facts) + 1) // 2 * (_TILE + _GAP)
    body = tiles + (86 + len(lines) * (_PILL + 14) if lines else 0)
    if not body:
        return replace(empty_picture(figure), note=note(lost + lacking, "\n"))
    canvas = Canvas(figure, TOP + body + 48)
    half = (_FULL - _GAP) // 2
    for index, (value, meaning) in enumerate(figure.facts):
        x, y = MARGIN + index % 2 * (half + _GAP), TOP + index // 2 * (_TILE + _GAP)
        width = _FULL if index == len(figure.facts) - 1 and index % 2 == 0 else half
        text = drawable(value)
        if text != plain(value):
            lost.append(f"{quoted(meaning)}: {quoted(value)}")
        colour = PALETTE[index % len(PALETTE)]
        canvas.box(x, y, width, _TILE, PANEL, 24)
        canvas.write_fitted(x + 28, y + 60, text, (74, 60, 48, 38), width - 56, colour, bold=True)
        canvas.write_fitted(x + 28, y + 124, meaning, (36, 32, 28), width - 56, MUTED)
    if lines:
        canvas.write_fitted(MARGIN, TOP + tiles + 42, figure.words_heading, (40, 34), _FULL, MUTED)
        _pills(canvas, lines, TOP + tiles + 86)
    return canvas.picture(note(lost + lacking, "\n"))


def _pills(canvas: Canvas, lines: list[list[tuple[str, float]]], top: int) -> None:
    for row, line in enumerate(lines):
        x, y = float(MARGIN), top + row * (_PILL + 14)
        for column, (word, width) in enumerate(line):
            canvas.box(x, y, width, _PILL, PALETTE[(2 * row + column) % len(PALETTE)])
            canvas.write(x + width / 2, y + _PILL / 2, word, _WORD, BACKGROUND, bold=True, ha="center")
            x += width + 14
