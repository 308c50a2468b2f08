"""The name tagger's training lines: labelled corpora, filled templates, and plain Hinglish."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gb.language.entities import Named, NameKind
from gb.language.entities.clues import Clues, bare
from gb.language.entities.tagger import FOLDER, KINDS
from gb.language.tokens import Kind, tokenise
from tools.corpora import CORPORA, lines, rows
from tools.entities.tables import LETTERS

_KINDS: dict[str, NameKind] = {kind: kind for kind in KINDS}
_BY_LETTER: dict[str, NameKind] = {LETTERS[kind]: kind for kind in KINDS}


class Example(NamedTuple):
    """A line and its names."""

    text: str
    names: Sequence[Named]
    #: A corpus whose labelling has habits of its own, which the network may learn apart.
    source: str = ""
    #: The offsets of words that may or may not be names.
    unsure: frozenset[int] = frozenset()


def labelled() -> Iterator[Example]:
    for corpus in ("wnut", "btc", "top"):
        for row in rows(CORPORA / "names" / f"{corpus}.jsonl"):
            names = [Named(**name) for name in row["entities"]]
            names = [name for name in names if row["text"][name.start] not in "@#"]
            # Hinglish-TOP marks only the names that fill certain slots.
            if names or corpus != "top":
                yield Example(row["text"], names, "" if corpus == "wnut" else corpus)


def filled(written: dict[str, list[str]], public: dict[str, list[str]], count: int) -> Iterator[Example]:
    """Templates with random names in their slots."""
    draw = random.Random(0)
    slots = {heading.split()[1]: (heading.split()[0], names) for heading, names in written.items()}
    templates = [line for line in lines(FOLDER / "templates.txt") if not line.startswith("//")]
    for _ in range(count):
        text, names = "", []
        for at, piece in enumerate(re.split(r"[{}]", draw.choice(templates))):
            if at % 2:
                slot = draw.choice(piece.split("|"))
                kind, choices = slots[slot]
                if draw.random() < 0.3:
                    choices = public.get({"friend": "F", "city": "i", "brand": "b"}.get(slot, ""), choices)
                piece = draw.choice(choices)
                if slot == "friend" and draw.random() < 0.15:
                    piece += " " + draw.choice(public["S"])
                if kind == "plain" and draw.random() < 0.15:
                    piece += piece[-1] * draw.randint(1, 3)
                if kind in _KINDS:
                    names.append(Named(len(text), len(text) + len(piece), _KINDS[kind]))
            text += piece
        yield Example(text[0].upper() + text[1:], names)


def plain_hinglish(clues: Clues, plain: set[str]) -> Iterator[Example]:
    """Real lines, where model-written names are names, common words are not, and the rest is left open."""
    draw = random.Random(0)
    for corpus, count in (("sentimix", 6000), ("cmu_dog", 2500), ("top", 800)):
        for text in draw.sample(lines(CORPORA / "hinglish" / f"{corpus}.txt"), count):
            tokens = tokenise(text)
            listed = sorted(clues.listed(tokens), key=lambda span: span[0] - span[1])
            unsure = {
                at
                for at, token in enumerate(tokens)
                if token.kind is Kind.LATIN and token.word not in plain and not _common(clues, token.word)
            }
            taken: set[int] = set()
            names = []
            for first, last, lists in listed:
                kinds = [_BY_LETTER[letter] for letter in lists if letter in _BY_LETTER]
                span = set(range(first, last + 1))
                if not kinds or span & taken:
                    continue
                taken |= span
                doubtful = first == last and (
                    tokens[first].word in plain or _in_dictionary(clues, tokens[first].word)
                )
                # An unknown neighbour may be the rest of a person's name.
                partial = kinds == ["person"] and any(
                    at in unsure and (tokens[at].text.istitle() or any(s[0] == at for s in listed))
                    for at in (first - 1, last + 1)
                )
                if len(kinds) > 1 or doubtful or partial:
                    unsure |= span
                else:
                    end = tokens[last].start + len(bare(tokens[last].text))
                    names.append(Named(tokens[first].start, end, kinds[0]))
            yield Example(text, names, unsure=frozenset(tokens[at].start for at in unsure))


def _traits(clues: Clues, word: str) -> dict[str, str]:
    traits = clues.words.get(word, [b""])[0].decode().split()
    return {trait[0]: trait[1:] for trait in traits if trait[1:].isdigit()}


def _in_dictionary(clues: Clues, word: str) -> bool:
    traits = _traits(clues, word)
    return traits.get("d", "0")[0] == "1" and traits.get("c", "0")[0] < "3"


def _common(clues: Clues, word: str) -> bool:
    """Whether the corpora show it to be an ordinary word."""
    traits = _traits(clues, word)
    capitals = int(traits.get("c", "0")[0])
    if int(traits.get("h", "0")) >= 5 or traits.get("d") == "100":
        return capitals <= 2
    return capitals <= 1 and (int(traits.get("h", "0")) >= 3 or not clues.names.get(word, [b""])[0])
