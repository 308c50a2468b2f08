"""Bare stems of English and Hindi words. A word whose stem is in doubt stays whole."""

import re
from functools import cache

from gb.shipped import word_sets

_VOWELS = "aeiouआाीोे"
_LEAST_USES = 30
# `kitabein`, but not the pronouns `usmein` and `inhein`.
_PLURAL = re.compile(r"(?<=...)(?<![mhमह])(?:ein|ें)$")


def listed(language: str) -> dict[str, frozenset[str]]:
    return word_sets("style/broca.toml", language)


def _irregular(language: str) -> dict[str, str]:
    entries = (entry.split(":") for entry in sorted(listed(language)["irregular"]))
    return {form: stem for stem, forms in entries for form in forms.split(",")}


@cache
def _hindi_forms() -> dict[str, str]:
    lists = listed("hindi")
    regular = {
        stem + ending: stem
        for stem in sorted(lists["stems"], key=lambda stem: (len(stem), stem))
        for ending in lists["endings"]
        | lists["after_vowel" if stem[-1] in _VOWELS else "after_consonant"]
        | {""}
    }
    return {form: stem for form, stem in regular.items() if form not in lists["whole"]} | _irregular("hindi")


def hindi_stem(word: str) -> str:
    return _hindi_forms().get(word) or _PLURAL.sub("", word)


@cache
def _english() -> tuple[dict[str, str], dict[str, int], frozenset[str]]:
    """Irregular forms, the uses of common words, and those that general chat uses as verbs."""
    from gb.chatter.voices.general import counts

    table = counts("english")
    uses = {word: int(n) for word, n in zip(table.words, table.uses, strict=True) if n >= _LEAST_USES}
    verbs = {
        table.words[at]
        for before in ("to", "will", "can", "dont")
        for at in table.second[table.first == table.words.index(before)]
    }
    return _irregular("english"), uses, frozenset(verbs)


def english_stem(word: str, *, may_be_verb: bool) -> str:
    irregular, uses, verbs = _english()
    if word in irregular:
        return irregular[word]
    if word in listed("english")["whole"]:
        return word
    stems = []
    if word.endswith(("ies", "ied")) and word[:-3] + "y" in uses and len(word) > 4:
        stems = [word[:-3] + "y"]
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        stems = [word[:-1], *([word[:-2]] if word.endswith(("ses", "xes", "ches", "shes", "oes")) else [])]
    elif may_be_verb and word.endswith(("ing", "ed")):
        bare = word[: -3 if word.endswith("ing") else -2]
        stems = [bare + "e", bare]
        if len(bare) > 3 and bare[-1] == bare[-2]:
            stems.append(bare[:-1])
        # One short syllable would have doubled its consonant: `caring` is not of `car`.
        elif _is_short(bare) and bare + "e" in uses:
            stems.remove(bare)
        stems = [stem for stem in stems if stem in verbs]
    return max((stem for stem in stems if len(stem) > 2 and stem in uses), key=uses.__getitem__, default=word)


def _is_short(stem: str) -> bool:
    vowels = [at for at, letter in enumerate(stem) if letter in _VOWELS]
    return vowels == [len(stem) - 2] and stem[-1] not in "wxy"
