"""Secrets that answer a question: `tiger` after `wifi password kya hai`."""

from collections.abc import Iterator, Sequence

from gb.language.secrets.clauses import digit_runs, is_closed, is_name, is_quantity, run_end, sentence_end
from gb.language.secrets.cues import DIGITS, DOCUMENT, NEEDED, by_cue
from gb.language.secrets.words import ADDRESS, Odd, Span, Word, is_in, lists, oddness, text_at

_ANSWER = 12


def asked_for(words: Sequence[Word]) -> Iterator[tuple[str, bool]]:
    """The kinds of secret that a text speaks of, and whether it leaves one to be told."""
    cues = {word.cue for word in words}
    if cues.isdisjoint(NEEDED):
        return
    listed = lists().words
    is_open = next(by_cue(words), None) is None
    asks = any(word.text in listed["asking"] for word in words)
    # `wifi kya hai` asks for a secret, and `netflix pe kya dekhu` does not.
    bare = all(word.cue or word.text in listed["links"] or word.text in listed["asking"] for word in words)
    for kind in cues & NEEDED.keys():
        if kind in {"password", "pin"} or (kind == "network" and any(word.text == "pass" for word in words)):
            yield kind, is_open
        elif not cues.isdisjoint({"public", "reference"}):
            continue
        elif bare or (asks and (kind in {"lock", "account"} or any(word.text == "login" for word in words))):
            yield kind, is_open
        elif asks and kind == "network":
            yield kind, False


def by_question(words: Sequence[Word], kind: str, *, expected: bool, is_open: bool) -> Iterator[Span]:
    """What in a text may be the secret that was asked for. `expected` if it is the very next thing said."""
    short = len(words) <= _ANSWER
    for first, last, digits in digit_runs(words):
        fewest = DIGITS[kind][0] if expected else max(4, DIGITS[kind][0])
        stated = is_closed(words, last) or (short and not digits.endswith("00"))
        if len(digits) >= fewest and stated and not is_quantity(words, first, last):
            yield words[first].start, words[last].end
    if expected and kind == "password" and [word.text for word in words] == ["password"]:
        yield words[0].start, words[0].end
    is_phrase = len(words) > 2 and sentence_end(words, 0) == len(words) - 1 and not is_in(words, 1, "hedges")
    if expected and kind in {"password", "network"} and is_phrase and not any(word.cue for word in words):
        yield words[0].start, words[-1].end
    at = 0
    while at < len(words):
        last = at
        if oddness(words[at].text):
            last = run_end(words, at)
            odd = max(oddness(word.text) for word in words[at : last + 1])
            opened = at == 0 or is_in(words, at - 1, "openers") or words[at].gap != " "
            previous = text_at(words, at - 1)
            opened = opened or previous in lists().framing or bool(ADDRESS.match(previous))
            stated = opened and is_closed(words, last)
            if kind == "account":
                needed = Odd.CODE if DOCUMENT.fullmatch(words[at].text) else Odd.NEVER
            elif kind in {"pin", "lock"}:
                needed = Odd.CODE if stated and is_open else Odd.NEVER
            elif is_name(words, at, last) or not short:
                needed = Odd.RARE if stated and is_open and kind == "password" else Odd.CODE
            elif not is_open:
                needed = Odd.RARE if stated and kind == "password" else Odd.CODE
            elif stated:
                others = (*words[:at], *words[last + 1 :])
                alone = all(word.text in lists().framing for word in others)
                needed = (Odd.RARE, Odd.UNCOMMON, Odd.COMMON)[expected + alone]
            else:
                needed = Odd.RARE if expected else Odd.CODE
            if odd >= needed:
                yield words[at].start, words[last].end
        at = last + 1
