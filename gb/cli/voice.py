"""`gb voice`: adds, tries, lists and removes the voices that every chat can use."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from gb.chatter.voices import adding, scripts
from gb.chatter.voices.library import NAME, SHIPPED, WEIGHTS, Library
from gb.chatter.voices.model.progress import Progress
from gb.cli import assembly
from gb.cli.options import ChatId
from gb.cli.progress import progress
from gb.errors import GBError
from gb.features.voices.queries import Voices
from gb.subprocesses import Args, Size, Subprocesses, T

app = typer.Typer(help="Train and try voices.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME")]

# `/voice` gives these a meaning of their own.
_RESERVED = {"off", "list", "group"}
_SLICE = 20.0
# Whoever waits for the heavy-job lock polls it, and would miss a shorter gap.
_GAP = 0.15
# At low priority on a busy server, a job can take many times its CPU time.
_TIMEOUT = 900.0
_WEEK = 7 * 24 * 60
_NO_ANSWER = "..."


@app.command()
def add(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to train in this run.")] = 10,
    characters: Annotated[
        bool, typer.Option("--characters", help="Learn letter by letter instead of word by word.")
    ] = False,
) -> None:
    """Train a voice on a book, a `SPEAKER: line` script or JSON Lines. Run it again to train further."""
    folder = _added_folder(name)
    _check_minutes(minutes)
    scripts.check(file)
    with _alone(folder):
        read = _in_child(adding.begin, folder, file, characters)
        if isinstance(read, GBError):
            raise read
        print(read, file=sys.stderr)
        reached = _train_in_slices(folder, minutes)
    print(f"{folder.name}: {_figures(reached)}")
    print("More training would not help." if reached.finished else "The same command trains it further.")
    print(f"Try it with `gb voice say {folder.name}`. Every chat can now choose it: /voice {folder.name}")


def _train_in_slices(folder: Path, minutes: float) -> Progress:
    """Trains a prepared folder, with a progress bar. Stops early once more training no longer helps."""
    slices = math.ceil(minutes * 60 / _SLICE)
    try:
        with progress("Training", slices) as advance:
            for _ in range(slices):
                time.sleep(_GAP)
                reached = _in_child(adding.train, folder, minutes * 60 / slices)
                print(_figures(reached), file=sys.stderr)
                advance(1)
                if reached.finished:
                    break
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last checkpoint.", file=sys.stderr)
        raise
    return reached


@app.command()
def train(
    chat_id: ChatId,
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to train.")] = 6,
) -> None:
    """Train one chat's own voice now, instead of at night. No other chat can use it."""
    from gb.features.voices import training

    _check_minutes(minutes)
    chat, home = assembly.known_chat(chat_id), assembly.settings().home
    said = training.material(chat, time.time())
    if len(said) < training.LEAST:
        raise GBError(
            f"A voice needs {training.LEAST} messages to learn from, and that chat has {len(said)}."
        )
    with chat.db.transaction():
        voice = Voices(chat).begin(*training.plan(said))
    _in_child(training.prepare, home, chat.db.path, chat.key, voice)
    reached = _train_in_slices(training.folder_of(home, voice), minutes)
    with chat.db.transaction():
        if not training.conclude(home, chat, voice):
            raise GBError("Someone opted out or erased a message meanwhile. Run this again.")
    print(f"{_figures(reached)}\nThe chat can now use /mimic and /asli.")


@app.command()
def say(
    name: Name,
    speaker: Annotated[str | None, typer.Option(metavar="S", help="Which of its speakers answers.")] = None,
    temperature: Annotated[
        float | None, typer.Option(metavar="T", help="Above 0 and up to 2. Higher is wilder.")
    ] = None,
) -> None:
    """Answer each line of standard input with one line."""
    if temperature is not None and not 0 < temperature <= 2:
        raise GBError("--temperature must be above 0 and at most 2.")
    library = Library(assembly.settings().home)
    folder = library.folder(name)
    if not folder:
        raise _unknown(name)
    voice, random = library.voice(folder), Random()
    if speaker is not None:
        known = {one.casefold(): one for one in voice.speakers if one}
        if speaker.casefold() not in known:
            choice = f"It has: {', '.join(known.values())}." if known else "Leave out --speaker."
            raise GBError(f"The voice {folder.name} has no speaker {speaker!r}. {choice}")
        speaker = known[speaker.casefold()]
    for line in sys.stdin:
        if temperature is None:
            answer = voice.reply(line.strip(), random, speaker=speaker)
        else:
            answer = voice.reply(line.strip(), random, speaker=speaker, temperature=temperature)
        print(answer or _NO_ANSWER, flush=True)


@app.command("list")
def list_() -> None:
    """List the voices."""
    library = Library(assembly.settings().home)
    for name in library.names():
        print(f"{name}\t{'shipped' if _is_shipped(name) else 'added'}")


@app.command()
def remove(name: Name) -> None:
    """Delete a voice that was added, with its checkpoint."""
    folder = _added_folder(name)
    if not folder.is_dir():
        raise _unknown(name)
    with _alone(folder):
        adding.discard(folder)
    print(f"Removed {folder.name}.")


def _in_child(function: Callable[[*Args], T], *args: *Args) -> T:
    # This command and its child together leave no room for a picture.
    return Subprocesses(assembly.settings().home).run(function, *args, timeout=_TIMEOUT, size=Size.WHOLE)


def _is_shipped(name: str) -> bool:
    return (SHIPPED / name / WEIGHTS).exists()


def _added_folder(name: str) -> Path:
    name = name.lower()
    if not NAME.fullmatch(name):
        raise GBError("A voice's name is 1 to 32 of a-z, 0-9, - and _, and starts with a letter.")
    if name in _RESERVED:
        raise GBError(f"The name {name} is reserved, because `/voice {name}` means something else.")
    if _is_shipped(name):
        raise GBError(f"The name {name} is reserved for a shipped voice, which cannot be changed or removed.")
    return Library(assembly.settings().home).added / name


def _unknown(name: str) -> GBError:
    return GBError(f"There is no voice {name!r}. `gb voice list` names them.")


def _check_minutes(minutes: float) -> None:
    if not 0 < minutes <= _WEEK:
        raise GBError(f"--minutes must be above 0 and at most {_WEEK:,}.")


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        # Beside the folder, which may be deleted while the lock is held.
        held = FileLock(folder.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise GBError(f"The voice {folder.name} is being trained. Wait for that, or stop it.") from None
    with held:
        yield


def _figures(reached: Progress) -> str:
    return (
        f"{reached.seconds:,.1f} s, {reached.epochs:.1f} epochs, held-out perplexity "
        f"{reached.perplexity:,.1f} (a trigram model: {reached.trigram_perplexity:,.1f})"
    )
