"""Finds the files that hold the chat, alone or in a folder or zip, and reads them as text."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gb.errors import GBError

MAX_BYTES = 2 * 10**9
MAX_EXPANSION = 200
MAX_ZIPPED_FILES = 100_000
#: Room in a zip's list of contents for that many files, at 160 bytes each.
_MAX_LISTING_BYTES = 160 * MAX_ZIPPED_FILES
#: Twice the pages that the largest allowed export has.
MAX_TEXT_FILES = 10_000
_TEXT_SUFFIXES = (".txt", ".json", ".html")
#: Below this size, any expansion is harmless.
_SMALL = 10**7
#: Patterns for the chat's own file, such as `message_1.json`. The likeliest come first, since a chat's
#: attachments can be text or JSON files too.
_NAMES = (r"_chat\.txt", r"result\.json", r"messages\d*\.html", r"message_\d+\.json")
_OTHER_NAMES = (r".*whatsapp.*\.txt", r".*\.txt", r".*\.json")


class ExportFile(NamedTuple):
    """A file of an export, on disk or in a zip."""

    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]

    def text(self, newline: str | None = None) -> IO[str]:
        return io.TextIOWrapper(self.open(), encoding="utf-8-sig", newline=newline)


@contextmanager
def opened(path: Path) -> Iterator[list[ExportFile]]:
    """Yield the chat's one file, or its numbered parts. Nothing is extracted."""
    try:
        if path.is_dir():
            yield _within_limit(_choose(_in_folder(path)))
        elif not path.is_file():
            raise GBError("There is no such file or folder.")
        elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            _refuse_crowded_zip(path)
            with zipfile.ZipFile(path) as archive:
                files = _choose(_in_zip(archive, path.stem))
                if sum(file.size for file in files) > max(_SMALL, MAX_EXPANSION * path.stat().st_size):
                    raise GBError(f"The zip expands over {MAX_EXPANSION} times, which no real chat does.")
                yield _within_limit(files)
        elif path.name == "messages.html":
            # It holds only the first thousand messages.
            yield _within_limit(_choose(map(_on_disk, path.parent.glob("messages*.html"))))
        else:
            yield _within_limit([_on_disk(path)])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise GBError("The zip is damaged or cut off. Copy or export it again.") from None
    except UnicodeError:
        raise GBError(
            "It is not UTF-8 text. Use the file as the app wrote it, or save it as UTF-8."
        ) from None


def _on_disk(path: Path) -> ExportFile:
    return ExportFile(PurePosixPath(path), path.stat().st_size, lambda: path.open("rb"))


def _in_folder(path: Path) -> Iterator[ExportFile]:
    for folder, _, names in os.walk(path):
        for name in names:
            if name.lower().endswith(_TEXT_SUFFIXES) and (file := Path(folder, name)).is_file():
                yield _on_disk(file)


def _refuse_crowded_zip(path: Path) -> None:
    """Check the totals at the zip's end, since opening it loads its whole list of contents."""
    with path.open("rb") as file:
        # zipfile has no public way to read only this record.
        record = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if not record:
        raise zipfile.BadZipFile
    count, listing_bytes = record[4:6]
    if count > MAX_ZIPPED_FILES or listing_bytes > _MAX_LISTING_BYTES:
        raise GBError(
            f"The zip lists too many files; the limit is {MAX_ZIPPED_FILES:,}. Leave out the media."
        )


def _in_zip(archive: zipfile.ZipFile, zip_name: str) -> Iterator[ExportFile]:
    for member in archive.infolist():
        if member.filename.lower().endswith(_TEXT_SUFFIXES):
            path = PurePosixPath(zip_name, member.filename)
            yield ExportFile(path, member.file_size, partial(_unzip, archive, member))


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Only these two methods are unpacked a little at a time.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise GBError("The zip has a password or an unusual compression. Unpack it first.")
    return archive.open(member)


def _within_limit(files: list[ExportFile]) -> list[ExportFile]:
    if sum(file.size for file in files) > MAX_BYTES:
        raise GBError(f"It holds over {MAX_BYTES // 10**9} GB of text. Export a shorter period.")
    return files


def _choose(text_files: Iterable[ExportFile]) -> list[ExportFile]:
    """Pick the file that holds the chat, or its numbered parts in order."""
    files = list(islice(text_files, MAX_TEXT_FILES + 1))
    if len(files) > MAX_TEXT_FILES:
        raise GBError(f"It holds over {MAX_TEXT_FILES:,} text files. Give the file or folder of one chat.")
    for pattern in _NAMES + _OTHER_NAMES:
        # macOS adds a hidden twin of each file.
        found = [f for f in files if re.fullmatch(pattern, f.path.name.lower()) and f.path.name[0] != "."]
        if not found:
            continue
        in_parts = pattern.startswith("message")
        chats = sorted({str(file.path.parent if in_parts else file.path) for file in found})
        if len(chats) > 1:
            listing = "".join(f"\n  {chat!r}" for chat in chats[:50])
            raise GBError(f"It holds {len(chats)} chats. Give the file or folder of one:{listing}\n")
        return sorted(found, key=lambda file: (len(file.path.name), file.path.name))
    raise GBError("It holds no chat export. Messenger and Instagram must export as JSON, not HTML.")
