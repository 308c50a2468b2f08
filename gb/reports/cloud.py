"""A word cloud: wordcloud places and draws the words, under the usual heading."""

from collections import Counter
from collections.abc import Mapping
from heapq import nsmallest
from itertools import cycle

import regex
from PIL import Image
from wordcloud import WordCloud

from gb.reports import fonts
from gb.reports.figures import Cloud, Picture
from gb.reports.labels import drawable, note, plain, quoted, shorten
from gb.reports.sheet import INK, MARGIN, MUTED, PALETTE, PAPER, TOP, WIDTH, Sheet

MOST_WORDS = 90
_LONGEST_WORD = 22
_MOST_IN_NOTE = 10
# Words are placed on a grid of half the size, which takes a quarter of the time and memory.
_SCALE = 2
_DEVANAGARI = regex.compile(r"\p{Devanagari}")


def choose_words(counts: Mapping[str, int], shapes_devanagari: bool) -> tuple[dict[str, int], str]:
    """The commonest words as they will be drawn, and a note of those that the font lacks."""
    words: Counter[str] = Counter()
    lacking = []
    used = (item for item in counts.items() if item[1] > 0)
    top = nsmallest(2 * MOST_WORDS, used, key=lambda item: (-item[1], item[0]))
    romanise = None
    for typed, count in top:
        word = plain(typed)
        if not shapes_devanagari and _DEVANAGARI.search(word):
            from gb.language.translit import Transliterator

            romanise = romanise or Transliterator().romanise
            word = romanise(word)
        # A name survives rough romanising, but a word on its own does not.
        if word != drawable(word, fonts.cloud_characters()):
            lacking.append(f"{quoted(typed)} ×{count:,}")
        elif word:
            words[shorten(word, lambda part: len(part) <= _LONGEST_WORD)] += count
    return dict(words.most_common(MOST_WORDS)), note(lacking[:_MOST_IN_NOTE], ", ")


def draw_cloud(figure: Cloud) -> Picture:
    words, lacking = choose_words(figure.counts, fonts.can_shape_devanagari())
    height = min(940, 280 + 16 * len(words))
    inset = _arrange(words, height) if words else None
    sheet = Sheet(figure.title, figure.subtitle, TOP + height + MARGIN)
    if not words and not lacking:
        sheet.say_empty()
    return Picture(sheet.png(inset), lacking)


def _arrange(words: Mapping[str, int], height: int) -> Image.Image:
    colours = dict(zip(words, cycle(PALETTE)))
    quiet = cycle((MUTED, INK, MUTED))
    colours |= dict(zip(list(words)[30:], quiet, strict=False))
    cloud = WordCloud(
        font_path=str(fonts.BOLD),
        width=(WIDTH - 2 * MARGIN) // _SCALE,
        height=height // _SCALE,
        scale=_SCALE,
        background_color=PAPER,
        color_func=lambda word, **_: colours[word],
        prefer_horizontal=1,
        margin=8,
        min_font_size=15,
        max_font_size=96,
        relative_scaling=0.6,
        random_state=1,
    )
    image: Image.Image = cloud.generate_from_frequencies(words).to_image()
    return image
