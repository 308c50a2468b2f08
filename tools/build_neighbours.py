"""Builds the table of words that mean much the same, in Hindi and in English: `tasveer`, `photo`, `picture`.

A multilingual encoder places each word, and its nearest neighbours in either language are kept. GB itself
never runs the encoder.
"""

from collections import defaultdict

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from wordfreq import top_n_list

from gb.language.neighbours import TABLE
from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.translit import Transliterator
from tools.corpora import CORPORA, lines

_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ENGLISH_WORDS, _HINDI_WORDS = 14_000, 9_000
#: Of each language, a word keeps so many neighbours, of at least this cosine.
_KEPT, _LEAST_LIKENESS = 4, 0.62
#: A word's crowding is its mean cosine with so many of its nearest.
_CROWD = 10


def _vectors(words: list[str]) -> NDArray[np.float32]:
    vectors = SentenceTransformer(_ENCODER).encode(words, batch_size=256)
    vectors = vectors - vectors.mean(axis=0)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


def _crowding(vectors: NDArray[np.float32], others: NDArray[np.float32]) -> NDArray[np.float32]:
    blocks = (np.partition(block @ others.T, -_CROWD)[:, -_CROWD:] for block in np.array_split(vectors, 20))
    return np.concatenate([block.mean(axis=1) for block in blocks])


def main() -> None:
    terms, spellings = Terms(Transliterator()), defaultdict[str, set[str]](set)
    for hindi, roman, _ in (
        line.split("\t") for line in lines(CORPORA / "translit" / "dakshina_lexicon.tsv")
    ):
        spellings[hindi].add(terms.key(roman))
    english = [
        w for w in top_n_list("en", _ENGLISH_WORDS) if w.isalpha() and len(w) > 2 and not is_stop_word(w)
    ]
    hindi_words = [w for w in top_n_list("hi", _HINDI_WORDS) if "ऄ" <= w[0] <= "ह" and not is_stop_word(w)]
    words, vectors = english + hindi_words, _vectors(english + hindi_words)
    table, crowding = defaultdict[str, dict[str, None]](dict), _crowding(vectors, vectors)
    for word, vector in zip(words, vectors, strict=True):
        likeness = vectors @ vector
        # Words that the encoder does not know huddle together, and are near everything.
        standing = 2 * likeness - crowding
        near = [
            words[start + at]
            for start, end in ((0, len(english)), (len(english), len(words)))
            for at in np.argsort(-standing[start:end])[: _KEPT + 1]
            if likeness[start + at] >= _LEAST_LIKENESS and crowding[start + at] < 0.93
        ]
        names = [word] if word.isascii() else [f"hi {key}" for key in {terms.key(word), *spellings[word]}]
        for name in names:
            table[name] |= dict.fromkeys(key for key in map(terms.key, near) if key != terms.key(word))
    rows = [(name, " ".join(near).encode()) for name, near in sorted(table.items()) if near]
    marisa_trie.BytesTrie(rows).save(str(TABLE))
    print(f"{len(rows):,} words.")


if __name__ == "__main__":
    main()
