"""Turns what people type into text that the fonts can draw, and notes what was lost on the way."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence

import regex
from unidecode import unidecode

from gb.language.letters import GRAPHEME
from gb.reports.emoji import EMOJI, has_picture
from gb.reports.figures import NOTE_LIMIT
from gb.reports.fonts import chart_characters

# No label has room for this many characters, so the rest is never measured.
_LONGEST = 120
_LONGEST_IN_NOTE = 40
# Direction overrides, fillers, variation selectors and the like; then piles of accents.
_UNSEEN = regex.compile(r"[\p{DI}\p{Cc}\p{Cs}\u2800\u20e3]|(?<=\p{M}{3})\p{M}")
#: What could turn a caption around or break it, such as U+202E.
_UNSAFE_IN_NOTE = regex.compile(r"[\p{Bidi_Control}\p{Cc}\p{Cs}]")
#: A word of any script, from its first letter: `Ravi`, `রবি`.
_LETTERS = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
# The tilde of `x̃`. A letter whose mark is in another font is drawn as a box, so only Devanagari
# keeps its marks.
_STRAY_MARKS = regex.compile(
    r"(?<![\p{InDevanagari}&&\p{L}]\p{M}*)\p{M}|[\p{M}--\p{InDevanagari}]", regex.VERSION1
)
# The Urdu letters that DejaVu lacks, as the Arabic ones that they grew from.
_URDU = str.maketrans("ہۂۃےۓ", "ههةىئ")


def plain(text: str) -> str:
    """`text` on one line, with fancy letters made ordinary and invisible characters gone."""
    parts = EMOJI.split(" ".join(text.split()))
    # NFKC would spell ‼ out, and the joiners inside an emoji are invisible too.
    parts[::2] = [_UNSEEN.sub("", unicodedata.normalize("NFKC", part)) for part in parts[::2]]
    return " ".join("".join(parts).split())


def drawable(text: str) -> str:
    """`text` as a chart can draw it, with the emoji that have a picture."""
    parts = EMOJI.split(plain(text))
    parts[::2] = [lettered(part, chart_characters()) for part in parts[::2]]
    parts[1::2] = [emoji if has_picture(emoji) else " " for emoji in parts[1::2]]
    return " ".join("".join(parts).split())


def lettered(text: str, characters: frozenset[str]) -> str:
    """`text` in a font's `characters`: words in other scripts are romanised, and other symbols left out."""

    def spell(match: regex.Match[str]) -> str:
        word = match[0]
        if all(letter in characters for letter in word if letter.isalnum()):
            return word
        arabic = word.translate(_URDU)
        return arabic if characters.issuperset(arabic) else unidecode(word).replace("`", "").title()

    kept = "".join(character for character in _LETTERS.sub(spell, text) if character in characters)
    return _STRAY_MARKS.sub("", kept)


def shorten(text: str, fits: Callable[[str], bool], suffix: str = "") -> str:
    """As much of `text` as fits with `suffix` after it, never cut inside a syllable."""
    if len(text) <= _LONGEST and fits(text + suffix):
        return text + suffix
    clusters = GRAPHEME.findall(text[:_LONGEST])

    def cut_to(size: int) -> str:
        return "".join(clusters[:size]).rstrip() + "…" + suffix

    return cut_to(bisect_left(range(1, len(clusters)), True, key=lambda size: not fits(cut_to(size))))


def label_names(names: Sequence[str], fits: Callable[[str], bool]) -> tuple[list[str], str]:
    """A different label for each name, and a note that gives the names which the labels do not tell.

    A long name gets the first short form that is nobody else's. Labels that still look alike are numbered.
    """
    texts = [drawable(name) or "Dost" for name in names]
    forms = [_short_forms(text) for text in texts]
    uses = Counter(form for each in forms for form in set(each))
    labels: list[str] = []
    entries = []
    for name, text, short in zip(names, texts, forms, strict=True):
        own = (form for form in short if (form == text or uses[form] == 1) and len(form) <= _LONGEST)
        label, copy = next(filter(fits, own), None) or shorten(text, fits), 1
        while label in labels:
            copy += 1
            label = shorten(text, fits, f" ({copy})")
        labels.append(label)
        if copy > 1 or _LETTERS.findall(text) != _LETTERS.findall(plain(name)):
            entries.append(f"{label}: {quoted(name)}")
    return labels, note(entries, "\n")


def _short_forms(name: str) -> list[str]:
    """The name, and then `Madhuri S.`, `Madhuri`, `M. Sharma` and `Sharma`."""
    first, *others = name.split(", ")
    if others:
        # Joint winners.
        return [name, *(f"{form} +{len(others)}" for form in _short_forms(first))]
    words = EMOJI.sub(" ", name).split()
    if len(words) < 2:
        return [name, " ".join(words) or name]
    first, last = words[0], words[-1].strip("()") or words[-1]
    if not last[0].isalpha():
        # What tells namesakes apart: `Rahul (@rk)`, `Rahul (2)`.
        return [name, f"{first} {words[-1]}", first, *([last] if last[0] == "@" else [])]
    initial, last_initial = (GRAPHEME.findall(word)[0] for word in (first, last))
    return [name, " ".join(words), f"{first} {last_initial}.", first, f"{initial}. {last}", last]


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
