"""Turns what people type into text that the fonts can draw, and notes what was lost on the way."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

import regex
from unidecode import unidecode

from gb.reports.figures import NOTE_LIMIT
from gb.reports.fonts import chart_characters

# No label has room for this many characters, so the rest is never measured.
_LONGEST = 120
_LONGEST_IN_NOTE = 40
_EMOJI = regex.compile(r"[\p{ExtPict}\p{RI}\p{EMod}]")
_ONLY_EMOJI = regex.compile(rf"(?:{_EMOJI.pattern}\p{{DI}}*)+$")
# Leaving out the emoji of "Ravi 🔥, aaj" or "🔥, aaj" must not strand the comma.
_EMOJI_AT_COMMA = regex.compile(rf"^(?:{_EMOJI.pattern} ?)+,|(?: ?{_EMOJI.pattern})+(?=,)")
# Direction overrides, fillers, variation selectors and the like; then piles of accents.
_UNSEEN = regex.compile(r"[\p{DI}\p{Cc}\p{Cs}\u2800\u20e3]|(?<=\p{M}{3})\p{M}")
_UNSAFE_IN_NOTE = regex.compile(r"[\p{Bidi_Control}\p{Cc}\p{Cs}]")
_LETTERS = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
# A letter whose mark is in another font is drawn as a box, so only Devanagari keeps its marks.
_STRAY_MARKS = regex.compile(
    r"(?<![\p{InDevanagari}&&\p{L}]\p{M}*)\p{M}|[\p{M}--\p{InDevanagari}]", regex.VERSION1
)
# The Urdu letters that DejaVu lacks, as the Arabic ones that they grew from.
_URDU = str.maketrans("ہۂۃےۓ", "ههةىئ")


def plain(text: str) -> str:
    """`text` on one line, with fancy letters made ordinary and invisible characters gone."""
    # NFKC would spell ™ and ‼ out, hiding that they are emoji.
    ordinary = "".join(
        part if _EMOJI.match(part) else unicodedata.normalize("NFKC", part)
        for part in regex.split(f"({_EMOJI.pattern})", " ".join(text.split()))
    )
    return " ".join(_UNSEEN.sub("", ordinary).split())


def drawable(text: str, font: Callable[[], frozenset[str]] = chart_characters) -> str:
    """`text` as `font` can draw it: words in other scripts are romanised, and other symbols left out."""
    characters = font()

    def spell(match: regex.Match[str]) -> str:
        word = match[0]
        if all(letter in characters for letter in word if letter.isalnum()):
            return word
        arabic = word.translate(_URDU)
        return arabic if characters.issuperset(arabic) else unidecode(word).replace("`", "").title()

    spelt = _LETTERS.sub(spell, _EMOJI.sub(" ", _EMOJI_AT_COMMA.sub("", plain(text))))
    kept = "".join(character for character in spelt if character in characters)
    return " ".join(_STRAY_MARKS.sub("", kept).split())


def emoji_name(text: str) -> str:
    """What to write for text that is only emoji: their names. Other text has none."""
    if not _ONLY_EMOJI.match(text):
        return ""
    if regex.match(r"\p{RI}{2}", text):
        return "Flag " + "".join(unicodedata.name(letter)[-1] for letter in text[:2])
    names = []
    for symbol in dict.fromkeys(regex.findall(r"\p{ExtPict}", text) or text[0]):
        name = unicodedata.name(symbol, "Emoji")
        # The oldest symbols are named for their ink: the red heart is a HEAVY BLACK HEART.
        if symbol < "\u2800":
            name = regex.sub(r"\b(HEAVY|BLACK|WHITE) ", "", name)
        names.append(name.removesuffix(" SIGN").removesuffix(" SYMBOL"))
    return " + ".join(names).capitalize()


def shorten(text: str, fits: Callable[[str], bool], suffix: str = "") -> str:
    """As much of `text` as fits with `suffix` after it, never cut inside a syllable."""
    if len(text) <= _LONGEST and fits(text + suffix):
        return text + suffix
    clusters = regex.findall(r"\X", text[:_LONGEST])
    low, high = 0, len(clusters) - 1
    while low < high:
        middle = (low + high + 1) // 2
        if fits("".join(clusters[:middle]).rstrip() + "…" + suffix):
            low = middle
        else:
            high = middle - 1
    return "".join(clusters[:low]).rstrip() + "…" + suffix


def label_names(names: Sequence[str], fits: Callable[[str], bool]) -> tuple[list[str], str]:
    """A different label for each name, and a note that gives the names which the labels do not show.

    A name with nothing to draw, or one that would look like another, gets its place as a number: `#3`.
    """
    texts = [drawable(name) for name in names]
    texts = [
        text if regex.search(r"[\p{L}\p{N}]", text) or text == plain(name) else ""
        for text, name in zip(texts, names, strict=True)
    ]
    labels = [shorten(text, fits) for text in texts]
    numbered: set[int] = set()
    # A numbered label can in turn meet somebody who is really called "Ravi #2".
    while unclear := _unclear(labels) - numbered:
        for index in unclear:
            labels[index] = shorten(texts[index], fits, f" #{index + 1}").strip()
        numbered |= unclear
    entries = [
        f"{labels[index]} = {quoted(name)}"
        for index, name in enumerate(names)
        if texts[index] != plain(name) or (index in numbered and "…" in labels[index])
    ]
    return labels, note(entries, "\n")


def _unclear(labels: Sequence[str]) -> set[int]:
    uses = Counter(labels)
    return {index for index, label in enumerate(labels) if not label or uses[label] > 1}


def quoted(text: str) -> str:
    """`text` as typed, but short, and unable to turn the rest of a caption around."""
    safe = _UNSAFE_IN_NOTE.sub("", " ".join(text.split()))
    return shorten(safe, lambda part: len(part) <= _LONGEST_IN_NOTE)


def note(entries: Sequence[str], separator: str) -> str:
    """As many whole entries as a note has room for, from the first."""
    for count in range(len(entries), 0, -1):
        text = separator.join([*entries[:count], *(["…"] if count < len(entries) else [])])
        if len(text.encode("utf-16-le")) <= 2 * NOTE_LIMIT:
            return text
    return ""
