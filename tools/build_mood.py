"""Trains data/mood/weights.npy on tweets, Reddit comments, and GB's own chat lines and feeling words."""

import numpy as np
from scipy.sparse import csr_matrix

from gb.language.mood import FOLDER, LABELS, ROWS, Features, word_lists
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.language.translit import Transliterator
from tools.corpora import CORPORA, lines, rows
from tools.regression import fit

#: How often each source is seen in an epoch. The chat lines are few, and the most like what GB reads.
_TWEETS, _REDDIT, _CHAT = 2, 1, 5


def _corpus(name: str) -> list[tuple[str, str]]:
    return [(row["text"], row["label"]) for row in rows(CORPORA / "mood" / f"{name}.jsonl")]


def _chat() -> list[tuple[str, str]]:
    examples, label = [], ""
    for line in lines(FOLDER / "chat.txt"):
        if line.startswith("# "):
            label = line[2:]
        elif not line.startswith("//"):
            examples.append((line, label))
    return examples


def _feelings() -> list[tuple[str, str]]:
    return [(word, label) for label in ("positive", "negative") for word in word_lists()[label]]


def main() -> None:
    features = Features(Terms(Transliterator()))
    sources = [
        (_corpus("sentimix"), _TWEETS),
        # More of these would drown the Hinglish.
        (_corpus("goemotions")[::3], _REDDIT),
        (_chat(), _CHAT),
        (_feelings(), 1),
    ]
    found, labels = [], []
    for examples, times in sources:
        for text, label in examples:
            found += [features.of(text, tokenise(text))] * times
            labels += [LABELS.index(label)] * times
    columns, values = zip(*found, strict=True)
    ends = np.cumsum([0, *map(len, columns)])
    inputs = csr_matrix((np.concatenate(values), np.concatenate(columns), ends), (len(found), ROWS))
    weights = fit(inputs, labels, np.eye(len(LABELS), dtype=np.float32), epochs=4, rate=0.1, dropout=0.4)
    np.save(FOLDER / "weights.npy", weights.astype(np.float16))


if __name__ == "__main__":
    main()
