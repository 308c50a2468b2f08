"""Fits stretches of talk into one short message, keeping the lines that matter."""

from collections.abc import Sequence

from gb.core import quotes
from gb.core.wording import shorten
from gb.dates import dated
from gb.features.memory.evidence import Found
from gb.messages import Bold, Link, Part, plain
from gb.quoting.rule import Quote
from gb.store.chats import Chat
from gb.store.members import Members

#: The characters that a page's first stretch may take, its second and its third.
ROOM = (340, 220, 170)
_LONGEST_LINE, _SHORTEST_LINE, _LONGEST_NAME = 150, 45, 14
#: A line is left out if it matters less than this.
_LEAST_WORTH = 0.3
#: A stretch has a line for so many characters of its room. One 🗑 can then offer every line of a page.
_ROOM_OF_A_LINE = 75


def trimmed(found: Found, room: int) -> list[Quote]:
    """Cut a stretch to its best lines, in their order. The one with the question's words always stays."""
    subject = max(found.lines, key=lambda line: line.holds)
    chosen, most = list[Quote](), room // _ROOM_OF_A_LINE
    for line in sorted(found.lines, key=lambda line: (line is not subject, -line.worth)):
        length = min(_LONGEST_LINE, room - _LONGEST_NAME, room * 3 // 5 if not chosen else room)
        fits = length >= min(_SHORTEST_LINE, len(line.quote.open_text))
        is_new = all(line.quote.open_text != other.open_text for other in chosen)
        if fits and is_new and len(chosen) < most and (line is subject or line.worth >= _LEAST_WORTH):
            chosen.append(quotes.shortened(line.quote, length, line.at))
            room -= len(plain(chosen[-1].parts)) + _LONGEST_NAME // 2 + 3
    return sorted(chosen, key=lambda quote: (quote.time, quote.key))


def conversation(chat: Chat, lines: Sequence[Quote], heading: str = "") -> list[Part]:
    """Show lines under their date, which links to the original, each after its speaker."""
    labels, date = Members(chat).labels(), dated(chat.local(lines[0].time))
    parts: list[Part] = [heading, Link(date, lines[0].link) if lines[0].link else date]
    for quote in lines:
        parts += ["\n", Bold(shorten(labels[quote.member], _LONGEST_NAME)), ": ", *quote.parts]
    return parts
