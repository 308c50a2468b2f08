"""Builds the table of other languages' common words: `python -m tools.build_sifting`."""

import math
from collections import Counter
from itertools import islice

import marisa_trie
import regex

from gb.language.sifting import FOREIGN, LAYOUT, STRONGEST
from tools.build_languages import HINGLISH, WORD
from tools.corpora import CORPORA, lines

#: wordfreq's languages in Latin letters, but for English.
LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
WORDS_EACH = 4000
_LETTERS = regex.compile(r"[\p{Latin}']{2,}|[aeiouyà-ÿ]")
_UNSEEN = 2e-7
_FILLER_SHARE = 0.005


def main() -> None:
    from wordfreq import get_frequency_dict

    hinglish: Counter[str] = Counter()
    for name in HINGLISH:
        for line in set(lines(CORPORA / "hinglish" / f"{name}.txt")):
            hinglish.update(WORD.findall(line.lower()))
    total, english = hinglish.total(), get_frequency_dict("en")

    filler = [line for line in lines(FOREIGN.with_name("filler.txt")) if not line.startswith("#")]
    tables = [get_frequency_dict(language, "small") for language in LANGUAGES.split()]
    tables.append(dict.fromkeys(" ".join(filler).split(), _FILLER_SHARE))
    rows = []
    for number, table in enumerate(tables):
        for word in islice(filter(_LETTERS.fullmatch, table), WORDS_EACH):
            ours = max(english.get(word, 0), hinglish[word] / total, _UNSEEN)
            lean = round(math.log(table[word] / ours))
            rows.append((word, (number, max(-STRONGEST, min(STRONGEST, lean)))))
    marisa_trie.RecordTrie(LAYOUT, sorted(rows)).save(str(FOREIGN))


if __name__ == "__main__":
    main()
