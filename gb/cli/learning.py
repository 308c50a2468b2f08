"""`gb learn`: teaches one chat the words of text files."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from gb import subprocesses
from gb.cli import assembly
from gb.cli.options import ChatId
from gb.cli.progress import progress
from gb.errors import GBError
from gb.language.reading import Reading
from gb.language.tokens import tokenise
from gb.store.words import MAX_WORDS, Words

K = TypeVar("K")

MAX_BYTES = 200_000_000
_LONGEST_LINE = 100_000
# Small transactions, so that a running bot never waits long.
_ROWS_AT_ONCE = 5000


def learn(files: Annotated[list[Path], typer.Argument(metavar="FILE...")], chat_id: ChatId) -> None:
    """Teach a chat the words of UTF-8 text files. Only Hinglish and English lines are kept."""
    total = sum(path.stat().st_size for path in files)
    if total > MAX_BYTES:
        raise GBError(f"That is over {MAX_BYTES // 10**6} MB of text. Give less at a time.")
    subprocesses.be_killed_first()
    with subprocesses.turn(assembly.settings().home, subprocesses.Size.WHOLE):
        reading, lines, kept = _read(files, total)
        if not kept:
            raise GBError("No line looks like Hinglish or English, so nothing was learned.")
        words, rare = Words(assembly.chat_to_fill(chat_id)), reading.rare()
        fresh = sum(not words.knows(word) for word in rare)
        if words.size() + fresh > MAX_WORDS:
            raise GBError(
                f"A chat can learn {MAX_WORDS:,} words, and this would pass that. Nothing was learned."
            )
        for some in _batches(rare):
            with words.db.transaction():
                words.teach(some, "text")
        for pairs in _batches(dict(reading.pairs.most_common(words.room_for_pairs()))):
            with words.db.transaction():
                words.teach_pairs(pairs)
    print(
        f"Kept {kept:,} of {lines:,} lines: {reading.words.total():,} words, "
        f"{len(reading.words):,} distinct, {fresh:,} new."
    )


def _read(files: list[Path], total: int) -> tuple[Reading, int, int]:
    from gb.language.sifting import Sifter

    reading, sifter = Reading(assembly.engine()), Sifter(assembly.engine().vocabulary)
    lines = kept = 0
    with progress("Reading", total) as advance:
        for line in (line for path in files for line in _lines(path)):
            advance(len(line.encode()))
            tokens = tokenise(line)
            lines += bool(tokens)
            if tokens and sifter.keeps(tokens):
                kept += 1
                reading.add(line, tokens)
            if len(reading.words) > 4 * MAX_WORDS:
                raise GBError(f"A chat can learn {MAX_WORDS:,} words, and this text has far more.")
    return reading, lines, kept


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line in iter(partial(file.readline, _LONGEST_LINE), ""):
                if "\0" in line:
                    raise UnicodeError
                yield line
    except UnicodeError:
        raise GBError(
            f"{path} is not UTF-8 text. Save it as UTF-8 and try again. Nothing was learned."
        ) from None


def _batches(counts: Mapping[K, int]) -> Iterator[dict[K, int]]:
    items = iter(counts.items())
    while batch := dict(islice(items, _ROWS_AT_ONCE)):
        yield batch
