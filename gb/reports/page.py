"""The report page: one HTML file that needs nothing else and may fetch nothing.

Whatever holds names is HTML, since a browser shows every script and emoji. Clouds and trends are pictures.
"""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

import regex
from markupsafe import Markup

from gb.reports import draw, style
from gb.reports.figures import Figure, Graph, NameGraph, count_arrows

# Direction overrides (U+202E) turn text around, and a lone surrogate cannot be saved as UTF-8.
_UNSAFE = regex.compile(r"[\u202a-\u202e\u2066-\u2069\p{Cs}]|(?!\s)\p{Cc}")


@dataclass(frozen=True)
class Section:
    """One part of the page: a figure and its summary."""

    figure: Figure | NameGraph
    #: Plain text, shown above the figure. May be empty.
    summary: str
    #: The figure has too little in it to be drawn.
    words_only: bool = False
    #: It is a member's card. Those that follow each other fold out under one heading.
    of_member: bool = False


def render(title: str, subtitle: str, sections: Sequence[Section], notes: Sequence[str] = ()) -> str:
    """The page, to be saved as UTF-8. `notes` go in small print under its heading."""
    # Imported late: the bot only names this work, and a child process does it.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from gb.reports import fonts

    templates = Environment(
        loader=PackageLoader("gb.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(number="{:,}".format, base64=_base64, digest=_digest)
    templates.globals.update(
        style=style, fonts=fonts, draw=draw.draw, network=_network, name_network=_name_network
    )
    chapters: list[list[Section]] = []
    for cards, group in groupby(sections, lambda section: section.of_member):
        run = list(group)
        chapters += [run] if cards else [[section] for section in run]
    return templates.get_template("page.html").render(
        title=title, subtitle=subtitle, notes=notes, chapters=chapters
    )


def _shown(value: object) -> object:
    return _UNSAFE.sub("", value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _base64(data: bytes) -> Markup:
    return Markup(b64encode(data).decode())


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one script or style sheet that it allows."""
    return f"sha256-{_base64(sha256(source.encode()).digest())}"


def _network(figure: Graph) -> dict[str, object]:
    """People as (name, quotes made, quotes got), busiest first, and arrows between them, heaviest first."""
    arrows = count_arrows(figure.edges)
    made: Counter[str] = Counter()
    got: Counter[str] = Counter()
    for (quoter, quoted), count in arrows.items():
        made[quoter] += count
        got[quoted] += count
    places = {name: place for place, (name, _) in enumerate((made + got).most_common())}
    return {
        "people": [(_shown(name), made[name], got[name]) for name in places],
        "arrows": [(places[a], places[b], count) for (a, b), count in arrows.most_common()],
    }


def _name_network(figure: NameGraph) -> dict[str, object]:
    """Like `_network`, for topics and then their speakers. Arrows lead from a speaker, or join two topics."""
    places = {card.name: place for place, card in enumerate(figure.cards)}
    speakers: dict[str, int] = {}
    arrows: Counter[tuple[int, int]] = Counter()
    for place, card in enumerate(figure.cards):
        for name, count in card.related:
            if name in places:
                arrows[min(place, places[name]), max(place, places[name])] = count
        for speaker, count in card.speakers:
            arrows[speakers.setdefault(speaker, len(figure.cards) + len(speakers)), place] = count
    return {
        "names": len(figure.cards),
        "people": [(_shown(name),) for name in (*(card.name for card in figure.cards), *speakers)],
        "arrows": [(a, b, count) for (a, b), count in arrows.most_common()],
    }
