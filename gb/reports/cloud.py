"""A word cloud: wordcloud places and draws the words, under the usual heading."""

from collections import Counter
from collections.abc import Mapping
from heapq import nsmallest
from itertools import cycle
from zlib import crc32

from PIL import Image, ImageFont
from wordcloud import WordCloud

from gb.reports import fonts
from gb.reports.canvas import Canvas, empty_picture
from gb.reports.figures import Cloud, Picture
from gb.reports.labels import lettered, note, plain, quoted, shorten
from gb.reports.style import BACKGROUND, MARGIN, MUTED, PALETTE, TEXT, TOP, WIDTH

MOST_WORDS = 70
_LONGEST_WORD = 22
_MOST_IN_NOTE = 10
# Words are placed on a grid of half the size, which takes a quarter of the time and memory.
_SCALE = 2
_SMALLEST, _LARGEST = 16, 96
_SPACING = 8
# Random placing cannot fill much more of the canvas than this.
_FILL = 0.8


def choose_words(counts: Mapping[str, int], shapes_devanagari: bool) -> tuple[dict[str, int], str]:
    """The commonest words as they will be drawn, and a note of those that the font lacks."""
    words: Counter[str] = Counter()
    lacking = []
    used = (item for item in counts.items() if item[1] > 0)
    # In a quiet chat most words tie, and breaking ties by the alphabet would fill the canvas with a's.
    top = nsmallest(2 * MOST_WORDS, used, key=lambda item: (-item[1], crc32(ascii(item[0]).encode())))
    romanise = None
    for typed, count in top:
        word = plain(typed)
        if not shapes_devanagari and any("\u0900" <= letter <= "\u097f" for letter in word):
            from gb.language.translit import Transliterator

            romanise = romanise or Transliterator().romanise
            word = romanise(word)
        # A name survives rough romanising, but a word on its own does not.
        if word != lettered(word, fonts.cloud_characters()):
            lacking.append(f"{quoted(typed)} ×{count:,}")
        elif word:
            words[shorten(word, lambda part: len(part) <= _LONGEST_WORD)] += count
    return dict(words.most_common(MOST_WORDS)), note(lacking[:_MOST_IN_NOTE], ", ")


def draw_cloud(figure: Cloud) -> Picture:
    words, lacking = choose_words(figure.counts, fonts.can_shape_devanagari())
    if not words and not lacking:
        return empty_picture(figure)
    height = min(940, 280 + 14 * len(words))
    inset = _arrange(words, height) if words else None
    return Canvas(figure, TOP + height + MARGIN).picture(lacking, inset)


def size_words(words: Mapping[str, int], width: int, height: int) -> dict[str, int]:
    """A font size for each word, such that they all fit.

    Left to itself, wordcloud drops every word after a runaway winner or a very long one.
    """
    font = ImageFont.truetype(fonts.BOLD, 100)
    lengths = {word: max(font.getlength(word), 1) / 100 for word in words}
    least, most = min(words.values()), max(words.values())
    shares = {word: ((count - least + 0.2) / (most - least + 0.2)) ** 0.7 for word, count in words.items()}
    for largest in range(_LARGEST, _SMALLEST - 1, -1):
        sizes = {
            word: int(min(_SMALLEST + (largest - _SMALLEST) * share, 0.9 * width / lengths[word]))
            for word, share in shares.items()
        }
        area = sum(
            (size * lengths[word] + _SPACING) * (0.85 * size + _SPACING) for word, size in sizes.items()
        )
        if area <= _FILL * width * height:
            break
    return sizes


def _arrange(words: Mapping[str, int], height: int) -> Image.Image:
    width, height = (WIDTH - 2 * MARGIN) // _SCALE, height // _SCALE
    sizes = size_words(words, width, height)
    colours = dict(zip(words, cycle(PALETTE)))
    quiet = cycle((MUTED, TEXT, MUTED))
    colours |= dict(zip(list(words)[30:], quiet, strict=False))
    cloud = WordCloud(
        font_path=str(fonts.BOLD),
        width=width,
        height=height,
        scale=_SCALE,
        background_color=BACKGROUND,
        color_func=lambda word, **_: colours[word],
        prefer_horizontal=1,
        margin=_SPACING,
        min_font_size=14,
        max_font_size=max(sizes.values()),
        relative_scaling=1,
        random_state=1,
    )
    image: Image.Image = cloud.generate_from_frequencies(sizes).to_image()
    return image
