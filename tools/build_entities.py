"""Builds the name tagger in data/entities: `python -m tools.build entities`."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import count

import marisa_trie
import numpy as np
from scipy.sparse import csr_matrix

from gb.language.entities.clues import WORDS, Clues, casing_of, parts
from gb.language.entities.tagger import FOLDER, KINDS, PARTS
from gb.language.tokens import Token, tokenise
from tools.entities import examples, network, tables
from tools.entities.examples import Example

#: A clue seen less often is dropped. Most lines come twice, once in lower case.
_RAREST = 5
#: The chance of hiding a clue, by its start. Hiding the word and its lists teaches names that no list has.
_DROPOUT = {"w=": 0.4, "g=": 0.2, "@=": 0.0}


def labels_of(example: Example, tokens: list[Token]) -> list[tuple[int, int]]:
    labels = [(-1 if token.start in example.unsure else 0, -1) for token in tokens]
    for name in example.names:
        inside = [at for at, t in enumerate(tokens) if name.start <= t.start < name.end and t.kind in WORDS]
        for at, part in zip(inside, parts(len(inside)), strict=False):
            labels[at] = PARTS.index(part), KINDS.index(name.kind)
    return labels


def encode(lines: Iterable[Example], clues: Clues, always: list[str]) -> tuple[network.Tokens, list[str]]:
    """Each line as written and in lower case, and the clue that each column stands for.

    The clues in `always` come first, and are kept however rare.
    """
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    columns.update({clue: columns[clue] for clue in always})
    indices, ends, bounds = array("i"), [0], [0]
    labels: list[tuple[int, int]] = []

    @cache
    def of_word(typed: str, casing: str) -> list[int]:
        return [columns[clue] for clue in clues.of_word(typed, casing)]

    for line in lines:
        tokens = tokenise(line.text)
        source = [f"@={line.source}"] if line.source else []
        context = [[columns[c] for c in found + source] for found in clues.of_context(line.text, tokens)]
        wanted = labels_of(line, tokens)
        versions = {casing_of(tokens): [t.text for t in tokens], "none": [t.word for t in tokens]}
        if casing_of(tokens) == "none" and len(bounds) % 2:
            # Phones capitalise the first word.
            versions["none"][:1] = [token.text for token in tokens[:1]]
        for casing, words in versions.items():
            for token, typed, around in zip(tokens, words, context, strict=True):
                indices.extend(around + of_word(typed, casing) if token.kind in WORDS else around)
                ends.append(len(indices))
            ends.append(len(indices))
            labels += [*wanted, (-1, -1)]
            bounds.append(len(labels))
    matrix = csr_matrix((np.ones(len(indices), np.float32), np.array(indices), ends))
    names = list(columns)
    seen = np.bincount(matrix.indices)
    kept = [
        at for at, name in enumerate(names) if at < len(always) or (seen[at] >= _RAREST and name[:2] != "v=")
    ]
    return network.Tokens(matrix[:, kept], np.array(labels), np.array(bounds)), [names[at] for at in kept]


def main() -> None:
    written, public = tables.written_names(), tables.public_names()
    kinds = [(heading.split()[0], names) for heading, names in written.items()]
    lists = [(tables.LETTERS[kind], names) for kind, names in kinds if kind in tables.LETTERS]
    plain = {word.lower() for kind, words in kinds if kind == "plain" for word in words}
    clues = Clues(tables.word_table(), tables.name_table([*lists, *public.items()]))
    lines = [
        *examples.labelled(),
        *examples.filled(written, public, 9000),
        *examples.plain_hinglish(clues, plain),
    ]
    words, vectors = tables.word_vectors()
    tokens, names = encode(lines, clues, [f"v={word}" for word in words])
    pretrained = np.pad(vectors, ((0, len(names) - len(words)), (0, 0)))
    weights = network.train(
        tokens, np.array([_DROPOUT.get(name[:2], 0.1) for name in names], np.float32), pretrained
    )
    rows = marisa_trie.Trie(names)
    table = weights.pop("clues")[np.argsort([rows[name] for name in names])].astype(np.float16)
    np.savez_compressed(FOLDER / "weights.npz", allow_pickle=False, clues=table, **weights)
    for name, trie in (("clues", rows), ("words", clues.words), ("names", clues.names)):
        trie.save(str(FOLDER / f"{name}.marisa"))


if __name__ == "__main__":
    main()
