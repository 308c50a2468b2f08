"""Finds voices by name, and keeps the few in use loaded."""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from gb.chatter.voices.damage import DamagedVoice, is_damaged
from gb.errors import GBError
from gb.shipped import DATA

if TYPE_CHECKING:
    from gb.chatter.voices.model.voice import Voice
    from gb.chatter.voices.style.style import Style

T = TypeVar("T")

SHIPPED = DATA / "voices"
WEIGHTS = "voice.npz"
#: Names are folders and command arguments, so they are plain, and kept in lower case: `war_and_peace`.
NAME = re.compile(r"[a-z][a-z0-9_-]{0,31}")
# Enough for a duel.
_KEPT = 2


class Library:
    """The shipped and added voices, with a cache of those last used."""

    def __init__(self, home: Path) -> None:
        self.added = home / "voices" / "added"
        self._voices: _Loaded[Voice] = _Loaded()
        self._styles: _Loaded[Style] = _Loaded()

    def names(self) -> list[str]:
        """The voices that every chat can use."""
        return sorted(self._folders())

    def folder(self, name: str) -> Path | None:
        return self._folders().get(name.lower())

    def voice(self, folder: Path) -> "Voice":
        from gb.chatter.voices.model.voice import Voice

        return self._voices.get(folder / WEIGHTS, Voice)

    def style(self, folder: Path) -> "Style":
        from gb.chatter.voices.style.style import FILE, Style

        return self._styles.get(folder / FILE, Style)

    def _folders(self) -> dict[str, Path]:
        return {
            weights.parent.name: weights.parent
            for root in (self.added, SHIPPED)
            for weights in root.glob(f"*/{WEIGHTS}")
            if NAME.fullmatch(weights.parent.name) and not self._is_still_damaged(weights.parent)
        }

    def _is_still_damaged(self, folder: Path) -> bool:
        """Whether a voice failed to load and is not yet mended. Until then it counts as removed."""
        for loaded in (self._voices, self._styles):
            if folder in loaded.failed:
                if is_damaged(folder):
                    return True
                loaded.failed.discard(folder)
        return False


class _Loaded(Generic[T]):
    """A cache of the few things last loaded, each kept for as long as its file stays the same."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[Path, tuple[object, T]] = {}
        self.failed: set[Path] = set()

    def get(self, file: Path, load: Callable[[Path], T]) -> T:
        folder = file.parent
        with self._lock:
            # Taken out first, so that a voice whose file is gone does not stay in memory.
            kept = self._kept.pop(folder, None)
            try:
                stat = file.stat()
            except FileNotFoundError:
                raise GBError(f"There is no voice in {folder}.") from None
            stamp = stat.st_ino, stat.st_mtime_ns, stat.st_size
            if kept is None or kept[0] != stamp:
                kept = None
                if len(self._kept) == _KEPT:
                    del self._kept[next(iter(self._kept))]
                try:
                    kept = stamp, load(folder)
                except DamagedVoice:
                    self.failed.add(folder)
                    raise
            self._kept[folder] = kept
            return kept[1]
