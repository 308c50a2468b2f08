"""Swaps pronouns, for `<person>`, `<person2>` and `<gender>`."""

import regex

from gb.chatter.aiml.words import table

#: `मैं`, or `i'm` as one word.
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['’]\p{L}+)?")
# After these, `you` is the subject of a new clause.
_BEFORE_SUBJECT = frozenset(
    {"", "that", "and", "but", "because", "if", "when", "think", "why", "how", "what"}
)
_SPEAKER = frozenset({"main", "mai", "मैं"})
_LISTENER = frozenset({"tum", "aap", "tu", "तुम", "आप", "तू"})
_FUTURE = dict.fromkeys(("unga", "oonga"), "oge") | dict.fromkeys(("ungi", "oongi"), "ogi")
_FUTURE |= dict.fromkeys(("ूँगा", "ूंगा"), "ोगे") | dict.fromkeys(("ूँगी", "ूंगी"), "ोगी")
_AM = ("hoon", "hu", "hun", "हूँ", "हूं")


def swap(text: str, kind: str, *, hindi: bool) -> str:
    """Swap a text's pronouns. `hindi` settles `me` and `main`, which are words of both languages."""
    rows = table("pronouns.txt")
    swaps = dict(pair.split(">") for pair in rows[kind] + (rows.get(f"{kind} hi", []) if hindi else []))
    words = [word.lower().replace("’", "'") for word in _WORD.findall(text)]
    swapped = [swaps.get(word) for word in words]
    if kind == "person":
        (_agree_in_hindi if hindi else _agree_in_english)(words, swapped)
    replacements = iter(swapped)
    return _WORD.sub(lambda match: next(replacements) or match[0], text)


def _agree_in_english(words: list[str], swapped: list[str | None]) -> None:
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
        if word == "you" and after and (before in _BEFORE_SUBJECT or after in ("are", "were", "will", "can")):
            swapped[at] = "I"
        elif verb := {("you", "are"): "am", ("you", "were"): "was", ("i", "was"): "were"}.get((before, word)):
            swapped[at] = verb


def _agree_in_hindi(words: list[str], swapped: list[str | None]) -> None:
    """Make the verbs agree: `main soch raha hoon` becomes `tum soch rahe ho`. The subject may be left out."""
    verbs = dict(pair.split(">") for pair in table("pronouns.txt")["verbs"])
    backwards = {plural: single for single, plural in reversed(verbs.items())}
    speaker = listener = False
    for at, word in enumerate(words):
        after = words[at + 1] if at + 1 < len(words) else ""
        ending = next((ending for ending in _FUTURE if word.endswith(ending)), None)
        if word in _SPEAKER or word in _LISTENER:
            speaker, listener = word in _SPEAKER, word in _LISTENER
        elif word in ("ki", "lekin", "kyunki", "par", "woh", "wo", "कि", "लेकिन"):
            speaker = listener = False
        elif ending:
            swapped[at] = word.removesuffix(ending) + _FUTURE[ending]
        elif speaker or after in _AM:
            is_habitual = word.endswith(("ta", "ता")) and word not in ("pata", "पता")
            if word in verbs:
                swapped[at] = verbs[word]
            elif is_habitual and after in ("", "tha", "था", *_AM):
                swapped[at] = word[:-1] + ("e" if word.isascii() else "े")
        elif listener:
            if word in ("ho", "hai", "हो", "है") and after not in backwards:
                swapped[at] = "hoon" if word.isascii() else "हूँ"
            elif word in backwards:
                swapped[at] = backwards[word]
            elif word.endswith("te") and after in ("", "ho", "the"):
                swapped[at] = word[:-1] + "a"
            elif word.endswith("oge"):
                swapped[at] = word[:-3] + "unga"
