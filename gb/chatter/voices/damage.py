"""Tells a damaged voice from a whole one by its files' checksums, without loading it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from gb.errors import GBError

#: What reading a damaged file of arrays can raise.
_UNREADABLE = (OSError, EOFError, ValueError, KeyError, RuntimeError, BadZipFile, zlib.error)


class DamagedVoice(GBError):
    """The error for a voice whose files cannot be read."""


@contextmanager
def reading_voice(folder: Path) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise DamagedVoice(f"Cannot read the voice in {folder} ({error}). Train it again.") from error


def is_damaged(folder: Path) -> bool:
    """Whether any of a voice's files fails its checksum. A folder with no voice in it yet is not damaged."""
    try:
        for path in folder.rglob("*.npz"):
            with ZipFile(path) as archive:
                if archive.testzip():
                    return True
    except _UNREADABLE:
        return True
    return False


def damaged_in(parent: Path) -> list[str]:
    return sorted(folder.name for folder in parent.glob("*") if is_damaged(folder))


def is_whole(folder: Path) -> bool:
    """Whether there is a voice in it that can speak."""
    return (folder / "voice.npz").exists() and not is_damaged(folder)
