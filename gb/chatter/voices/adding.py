"""The heavy steps of adding a voice. Each runs in a child process, so only the child loads numpy."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Literal

from gb.chatter.voices import scripts
from gb.chatter.voices.damage import is_damaged
from gb.chatter.voices.library import WEIGHTS
from gb.chatter.voices.model.progress import Progress
from gb.errors import GBError

# What the voice learned from.
_SOURCE = "source.json"


def begin(folder: Path, file: Path, characters: bool) -> str | GBError:
    """Readies the folder for training, and says what was read.

    A refusal is returned, because one that is raised reaches the operator as a failed job.
    """
    try:
        script = scripts.read(file)
        # Of the sentences, so that a file that was moved or saved again is still the same text.
        digest = hashlib.sha256()
        for said in script.utterances:
            digest.update(json.dumps(said).encode())
        source = {"text": digest.hexdigest(), "characters": characters}
        if (folder / WEIGHTS).exists() and not is_damaged(folder):
            _check_same(folder, source)
        else:
            _prepare(folder, script, characters)
            (folder / _SOURCE).write_text(json.dumps(source))
    except GBError as error:
        return GBError(str(error))
    return _describe(script)


def train(folder: Path, seconds: float) -> Progress:
    from gb.chatter.voices.model import training

    return training.train(folder, seconds)


def discard(folder: Path) -> None:
    # The weights go first, so that the bot never finds half a voice.
    (folder / WEIGHTS).unlink(missing_ok=True)
    if folder.exists():
        shutil.rmtree(folder)


def _check_same(folder: Path, source: dict[str, object]) -> None:
    name, record = folder.name, folder / _SOURCE
    before = json.loads(record.read_text()) if record.exists() else {}
    afresh = f"Choose another name, or run `gb voice remove {name}` first."
    if before.get("text") != source["text"]:
        raise GBError(f"The voice {name} learned from another text, and is unchanged. {afresh}")
    if before != source:
        way = "with" if before["characters"] else "without"
        raise GBError(f"The voice {name} was begun {way} --characters, and can only go on that way. {afresh}")
    if not (folder / "training").is_dir():
        raise GBError(f"The voice {name} has no checkpoint to go on from. {afresh}")


def _prepare(folder: Path, script: scripts.SourceText, characters: bool) -> None:
    from gb.chatter.voices.model import training
    from gb.chatter.voices.style import style

    discard(folder)
    folder.mkdir(parents=True)
    try:
        units: Literal["words", "characters"] = "characters" if characters else "words"
        training.prepare(folder, script.utterances, units=units, prompted=script.prompted)
        style.build(folder, script.utterances)
    except GBError:
        discard(folder)
        raise


def _describe(script: scripts.SourceText) -> str:
    lines = script.utterances
    if not script.prompted:
        return f"Read a book. Sentences: {len(lines):,}."
    speakers, conversations = {said.speaker for said in lines}, {said.conversation for said in lines}
    return (
        f"Read dialogue. Lines: {len(lines):,}, speakers: {len(speakers):,}, scenes: {len(conversations):,}."
    )
