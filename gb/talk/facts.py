"""Finds the name and the value in a request to remember something."""

import regex

from gb.talk.meanings import Meanings, Wording

_MARKED = regex.compile(
    r"""["“](?P<key>[^"”\n]+)["”]\s*[:=]?\s*(?P<value>.+)
    |(?P<key>[^:=\n]{1,64}?)\s*(?:=|:(?!//|\d)|\s[-–]\s|\n)\s*(?P<value>.+)""",
    regex.VERBOSE | regex.DOTALL,
)
_NAME_WORDS = 5


def body(wording: Wording) -> str | None:
    """What is to be remembered, as typed, if the text opens or closes with that request."""
    if wording.text.rstrip().endswith("?"):
        return None
    for at in range(len(wording)):
        hindi = wording.at(at, "YAAD", "SAVE") and wording.at(at + 1, "KEEP")
        if not (hindi or wording.at(at, "REMEMBER", "SAVE")):
            continue
        after = wording.skip(at + 1 + hindi, "AUX")
        if wording.skip(0, "FILLER", "THIS", "messages", "KO") >= at:
            if after < len(wording) and wording.tokens[after].word in ("to", "when", "me"):
                return None
            after += after < len(wording) and wording.tokens[after].word in ("ki", "that", "this", "कि")
            return wording.text[wording.tokens[after - 1].end :].lstrip(" ,:\n")
        if hindi and wording.skip(after, "FILLER") == len(wording):
            before = wording.skip(at - 1, "THIS", "FILLER", step=-1) + 1
            return wording.text[: wording.tokens[before].start].rstrip(" ,.")
    return None


def split(text: str, meanings: Meanings) -> tuple[str, str]:
    """(name, value). Where the two cannot be told apart, the whole text is the value, so nothing is lost."""
    if text.startswith("as "):
        return text[3:], text[3:]
    if marked := _MARKED.fullmatch(text):
        return marked["key"].strip(), marked["value"]
    wording = Wording(text, meanings)
    last = len(wording) - 1
    end = wording.tokens[last].start if wording.at(last, "IS") else len(text)
    reach = range(min(last, _NAME_WORDS))
    # In order of trust: "wifi password is X", "wifi ka password X hai", "Ravi ka kutta X hai".
    cuts = [
        (at - 1, at) for at in reach if at and wording.tokens[at].word in ("is", "are") and end == len(text)
    ]
    cuts += [(at, at) for at in reach if wording.at(at, "ATTRIBUTE") and not _is_compound(wording, at)]
    cuts += [(at + 1, at + 1) for at in reach if wording.at(at, "OF", "MY") and at + 1 < last]
    cuts += [(0, 0)] if len(wording) - (end < len(text)) == 2 and not wording.at(1, "ATTRIBUTE") else []
    for name_ends, gap_ends in cuts:
        gap_ends += wording.at(gap_ends + 1, "IS") and gap_ends + 1 < last
        if value := text[wording.tokens[gap_ends].end : end].strip():
            return wording.slice(0, name_ends + 1).removeprefix("the "), value
    return headline(text, meanings), text


def headline(text: str, meanings: Meanings) -> str:
    """A name for a text that has none of its own."""
    return " ".join(token.text for token in Wording(text, meanings).content()[:3])


def _is_compound(wording: Wording, at: int) -> bool:
    """`phone` in "phone number 123", but not `password` in "password pass hai"."""
    values = len(wording) - at - 2 - wording.at(len(wording) - 1, "IS")
    return wording.at(at + 1, "ATTRIBUTE") and values > 0
