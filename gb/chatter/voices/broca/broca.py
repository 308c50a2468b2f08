"""A toy imitation of Broca's aphasia: the meaning stays and the grammar goes."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from random import Random

from gb.chatter.voices.broca.stems import english_stem, hindi_stem, listed
from gb.language.languages import Tagger
from gb.language.tokens import Kind, Token, tokenise

_HALT = 0.7
_FILLER = 0.12
_ENDS = ".!?।\n"
_tagger = cache(Tagger)


def broca(text: str, random: Random) -> str:
    """Content words, negation and numbers, as bare stems and with halts. Empty if `text` has no words."""
    said = []
    for sentence, mark in _sentences(text):
        words = list(_content_words(sentence)) or [token.text for token in sentence]
        filler = "अं" if sentence[0].kind is Kind.DEVANAGARI else "uh"
        for word in words[:-1]:
            said.append(_close(word, "...") if random.random() < _HALT else word)
            if said[-1] != word and random.random() < _FILLER:
                said.append(filler + "...")
        said.append(_close(words[-1], mark))
    return " ".join(said)


def _close(word: str, mark: str) -> str:
    """Put a mark after a word, so that it does not become part of a link or a command."""
    if "/" not in word and "@" not in word:
        return word + mark
    return word if mark == "." else f"{word} {mark}"


def _sentences(text: str) -> Iterator[tuple[list[Token], str]]:
    """Yield each sentence with its closing mark. A number stays in one piece: 3.5, -4, 5:30, ₹20, 9%."""
    tokens: list[Token] = []
    for token in tokenise(text):
        start, end = token.start, token.end
        if token.kind is Kind.NUMERIC:
            if tokens and tokens[-1].kind is Kind.NUMERIC and text[tokens[-1].end : start] in tuple(".,:/-+"):
                start = tokens.pop().start
            elif text[start - 1 : start] in tuple("-+₹$£€"):
                start -= not tokens or tokens[-1].end < start - 1
            end += text[end : end + 1] == "%"
        tokens.append(token._replace(start=start, end=end, text=text[start:end]))
    first = 0
    for at, token in enumerate(tokens, 1):
        gap = text[token.end : tokens[at].start if at < len(tokens) else None]
        if at == len(tokens) or any(mark in gap for mark in _ENDS):
            yield tokens[first:at], next((mark for mark in "?!।" if mark in gap), ".")
            first = at


def _content_words(sentence: list[Token]) -> Iterator[str]:
    english, hindi = listed("english"), listed("hindi")
    shouted = all(token.text == token.text.upper() for token in sentence)
    before = ""
    for at, (token, language) in enumerate(zip(sentence, _tagger().tag(sentence), strict=True)):
        word = unicodedata.normalize("NFC", token.word)
        has_capital = any(map(str.isupper, token.text[at == 0 :]))
        is_name = has_capital and not shouted and word.partition("'")[0] != "i"
        if token.kind not in (Kind.LATIN, Kind.DEVANAGARI):
            yield token.text
        elif _denies(word):
            yield "not"
        elif is_name:
            yield token.text.removesuffix("'s").removesuffix("’s")
        elif language == "hi" and word in hindi["me"] and (not at or before in hindi["clause"]):
            yield _cased("main", token)
        elif language == "hi":
            stem = hindi_stem(word)
            is_light = stem in hindi["light"] and before in hindi["stems"]
            if word not in hindi["dropped"] and not is_light:
                yield _cased(stem, token)
        else:
            head, _, clitic = word.partition("'")
            word = head if clitic in ("s", "m", "re", "ve", "ll", "d") else word
            if word not in english["dropped"] or (word == "do" and (before == "to" or _denies(before))):
                yield _cased(english_stem(word, may_be_verb=before not in english["determiner"]), token)
        before = word


def _denies(word: str) -> bool:
    return word.endswith("n't") or word in listed("english")["denied"]


def _cased(stem: str, token: Token) -> str:
    if token.text.isupper():
        return stem.upper()
    return stem.capitalize() if token.text[0].isupper() else stem
