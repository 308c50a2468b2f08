"""One chat's own changes to what counts as a gaali."""

from collections.abc import Iterable, Sequence

from gb.language.gaali.normalisers import normalise
from gb.language.stretching import is_stretch_of, squeeze
from gb.language.tokens import tokenise


class Phrases:
    """Words and phrases that match in any case, font or stretch."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first: dict[str, list[tuple[list[str], str]]] = {}
        for phrase in phrases:
            if words := [normalise(token.word)[0] for token in tokenise(phrase)]:
                self._by_first.setdefault(squeeze(words[0]), []).append((words, phrase.strip().lower()))

    def __bool__(self) -> bool:
        return bool(self._by_first)

    def longest_at(self, words: Sequence[str], at: int) -> tuple[int, str]:
        """The length in words and the name of the longest phrase that starts at `words[at]`, or `(0, "")`."""
        return max(
            (
                (len(phrase), name)
                for phrase, name in self._by_first.get(squeeze(words[at]), ())
                if at + len(phrase) <= len(words) and all(map(_matches, words[at : at + len(phrase)], phrase))
            ),
            default=(0, ""),
        )


def _matches(typed: str, word: str) -> bool:
    # One more letter often makes another word: "good" is not a stretched "god".
    return typed == word or (len(typed) > len(word) + 1 and is_stretch_of(typed, word))


class ChatRules:
    """The words that a chat always counts, and never does. Clearing `saala` clears `saale` too."""

    def __init__(self, added: Iterable[str] = (), innocent: Iterable[str] = ()) -> None:
        self.added = Phrases(added)
        self.cleared = frozenset(" ".join(phrase.lower().split()) for phrase in innocent)
        self.innocent = Phrases(self.cleared)


NO_RULES = ChatRules()
