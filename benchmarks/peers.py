"""The correctors that GB is compared with. Each loads only its own library."""

import shutil
import string
import subprocess
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from typing import TypeAlias

#: A word in lower case, and its best fix: the word itself if the peer accepts it or has no guess.
Guess: TypeAlias = Callable[[str], str]


class MissingPeerError(Exception):
    pass


def _one_edit_from(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        for letter in string.ascii_lowercase:
            yield head + letter + tail
            if tail:
                yield head + letter + tail[1:]
        if tail:
            yield head + tail[1:]
        if len(tail) > 1:
            yield head + tail[1] + tail[0] + tail[2:]


def norvig() -> Guess:
    """The commonest known word at the fewest edits, up to two, on GB's word counts."""
    from gb.language.vocabulary import Vocabulary

    counts = Vocabulary(None).counts

    def commonest(words: Iterable[str]) -> str:
        return max(filter(counts.__contains__, words), key=lambda word: (counts[word], word), default="")

    def guess(word: str) -> str:
        if word in counts:
            return word
        near = set(_one_edit_from(word))
        return commonest(near) or commonest(far for one in near for far in _one_edit_from(one)) or word

    return guess


def symspellpy() -> Guess:
    from symspellpy import SymSpell, Verbosity

    checker = SymSpell()
    checker.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    return lambda word: str(checker.lookup(word, Verbosity.TOP, include_unknown=True)[0].term)


def pyspellchecker() -> Guess:
    from spellchecker import SpellChecker

    checker = SpellChecker()
    return lambda word: checker.correction(word) or word


def aspell() -> Guess:
    if not shutil.which("aspell"):
        raise MissingPeerError("aspell is not on the PATH")
    process = subprocess.Popen(
        ["aspell", "pipe", "--lang=en_US", "--encoding=utf-8"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        bufsize=1,
    )
    questions, answers = process.stdin, process.stdout
    if not (questions and answers and answers.readline()):
        raise MissingPeerError("aspell has no en_US dictionary")

    def guess(word: str) -> str:
        # `^` marks the line as text. A miss is answered `& word count offset: first, second`.
        questions.write(f"^{word}\n")
        misses = [line for line in iter(lambda: answers.readline().strip(), "") if line.startswith("&")]
        return misses[0].partition(": ")[2].split(", ")[0].lower() if misses else word

    return guess


PEERS = {"plain Norvig": norvig, "symspellpy": symspellpy, "pyspellchecker": pyspellchecker, "aspell": aspell}
