"""Where a number or a phrase ends, and what its neighbours make of it."""

from collections.abc import Iterator, Sequence

from gb.language.secrets.words import Odd, Word, is_in, lists, oddness, text_at

PHRASE = 24
_CLAUSE_MARKS = frozenset(",;.?!\n।()|")


def digit_runs(words: Sequence[Word]) -> Iterator[tuple[int, int, str]]:
    """Each run of digits, written or spelt: its first word, its last word and the digits."""
    at = 0
    while at < len(words):
        last = at
        if words[at].digits:
            while last + 1 < len(words) and words[last + 1].digits and not words[last + 1].gap.strip(" -"):
                last += 1
            first = at
            # In `de do 4821` and `4821 ek baar`, the words are no part of the number.
            run = words[at : last + 1]
            if any(len(word.digits) > 2 for word in run) and sum(len(word.digits) == 1 for word in run) < 3:
                while len(words[first].digits) == 1 and not words[first].text.isdigit():
                    first += 1
                while len(words[last].digits) == 1 and not words[last].text.isdigit():
                    last -= 1
            yield first, last, "".join(word.digits for word in words[first : last + 1])
        at = last + 1


def is_quantity(words: Sequence[Word], first: int, last: int, *, in_slot: bool = False) -> bool:
    """Whether a number is an amount or a time, or is labelled so. `in_slot` if a cue is beside it."""
    links = lists().words["links"]
    named = next((word for word in words[max(0, first - 3) : first][::-1] if word.text not in links), None)
    if named and named.cue in {"public", "reference"}:
        # People also say `pin code` of a card's four digits.
        return named.text != "code" or len(words[first].digits) != 4
    previous = text_at(words, first - 1)
    if is_in(words, first - 1, "units_before") or (
        words[first].gap == "," and previous.isdigit() and len(previous) < 3
    ):
        return True
    if last + 1 == len(words) or words[last + 1].gap not in {" ", "/- "} or len(words[first].text) > 5:
        return False
    return is_in(words, last + 1, "units_after") or (not in_slot and is_in(words, last + 1, "postpositions"))


def sentence_end(words: Sequence[Word], at: int) -> int | None:
    """The end of a passphrase with grammar in it, `sharma ji ka beta`. Talk seldom ends on such a word."""
    if not (is_in(words, at, "first_person") or Odd.COMMON <= oddness(words[at].text) <= Odd.UNCOMMON):
        return None
    last = next((end for end in range(at, min(at + 6, len(words))) if is_closed(words, end)), at)
    return last if last - at > 1 and oddness(words[last].text) else None


def run_end(words: Sequence[Word], at: int) -> int:
    """The last of the words from here that are not everyday ones."""
    last = at
    while last + 1 < len(words) and last - at < PHRASE and words[last + 1].gap == " ":
        following = words[last + 1]
        if not (oddness(following.text) or following.text.isdigit()):
            break
        last += 1
    return last


def opens_clause(word: Word) -> bool:
    return not _CLAUSE_MARKS.isdisjoint(word.gap)


def is_closed(words: Sequence[Word], last: int) -> bool:
    """Whether the clause ends here, or goes on as it does after a value."""
    return last + 1 == len(words) or opens_clause(words[last + 1]) or is_in(words, last + 1, "closers")


def is_name(words: Sequence[Word], first: int, last: int) -> bool:
    """Whether grammar makes these words a person, a place or a thing: `ravi se`, `ask ravi`."""
    return (is_in(words, last + 1, "postpositions") and words[last + 1].gap == " ") or (
        is_in(words, first - 1, "prepositions") and words[first].gap == " "
    )
