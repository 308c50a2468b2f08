"""Trains a chat's own voice at night, in short turns in a child process."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gb.chatter.voices import adding
from gb.chatter.voices.damage import is_whole
from gb.chatter.voices.utterance import Utterance
from gb.conversation.past_replies import LONGEST
from gb.core.context import ChatContext, Finish, JobContext
from gb.features.voices import queries
from gb.features.voices.queries import ChatVoice, Voices
from gb.language.engine import Engine
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.quoting.sayable import speaks_of_secrets
from gb.quoting.unasked import harmless
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.history import SOON, Said

#: Messages: the fewest worth training on, the fewest new ones worth retraining for, and the most read.
LEAST, LEAST_NEW, MOST = 500, 200, 20_000
MINUTES = 6.0
_SLICE_SECONDS = 20
_NIGHT = range(3, 6)
# A silence this long starts a new conversation.
_GAP_SECONDS = 1800


class TrainingPlan(NamedTuple):
    """The messages that a chat's voice will learn from: first time, last key, and lines by member."""

    since: int
    last: int
    lines: dict[int, int]


def folder_of(home: Path, voice: ChatVoice) -> Path:
    return home / "voices" / "chats" / voice.folder


def material(chat: Chat, now: float, limit: int = MOST) -> list[Said]:
    """Return the latest messages that a voice may learn from."""
    # A voice is discarded when its oldest text expires, so it leaves out what soon will.
    kept_since = chat.keeps_text_since(now)
    return Voices(chat).latest(kept_since and kept_since + int(now - kept_since) // 4, limit)


def plan(said: Sequence[Said]) -> TrainingPlan:
    lines = dict(Counter(line.member for line in said))
    return TrainingPlan(said[0].time, max(line.key for line in said), lines)


def start_if_due(ctx: ChatContext) -> list[Reply]:
    now = ctx.chat.local(ctx.now)
    # The terminal runs jobs in the foreground, so its chat is trained only by `gb voice train`.
    if now.hour not in _NIGHT or ctx.chat.rehearsed == now.date().isoformat() or not ctx.chat.id:
        return []
    ctx.chat.update(rehearsed=now.date().isoformat())
    return ctx.later("plan voice", time=ctx.now)


def plan_training(job: JobContext) -> Finish:
    said, current = material(job.chat, job.args["time"]), Voices(job.chat).ready()
    known = current.last if current and is_whole(folder_of(job.services.home, current)) else 0
    if len(said) < LEAST or sum(line.key > known for line in said) < LEAST_NEW:
        return lambda ctx: []
    planned = plan(said)
    return lambda ctx: ctx.later("train voice", voice=Voices(ctx.chat).begin(*planned).key, prepared=False)


def train_slice(job: JobContext) -> Finish:
    home, subprocesses = job.services.home, job.services.subprocesses
    if not (voice := Voices(job.chat).get(job.args["voice"])):
        return lambda ctx: []
    if not job.args["prepared"]:
        subprocesses.run(prepare, home, job.chat.db.path, job.chat.key, voice, timeout=900)
    seconds = min(_SLICE_SECONDS, MINUTES * 60)
    progress = subprocesses.run(adding.train, folder_of(home, voice), seconds, timeout=900)

    def finish(ctx: ChatContext) -> list[Reply]:
        if not progress.finished and progress.seconds < MINUTES * 60:
            return ctx.later("train voice", voice=voice.key, prepared=True)
        conclude(home, ctx.chat, voice)
        return []

    return finish


def conclude(home: Path, chat: Chat, voice: ChatVoice) -> bool:
    """Make a trained voice the chat's own. Return False if it was discarded while it trained."""
    shutil.rmtree(folder_of(home, voice) / "training", ignore_errors=True)
    return Voices(chat).finish(voice.key)


def prepare(home: Path, database: Path, chat_key: int, voice: ChatVoice) -> None:
    """Write the training files for a voice. This runs in a child process."""
    lines = _read(home, database, chat_key, voice)
    from gb.chatter.voices.model import training

    training.prepare(folder_of(home, voice), lines)


def _read(home: Path, database: Path, chat_key: int, voice: ChatVoice) -> list[Utterance]:
    with closing(Database(database, read_only=True)) as db, db.snapshot():
        if not (chat := Chats(db).by_key(chat_key)):
            return []
        members = Voices(chat).lines(voice)
        said = [line for line in Voices(chat).latest(voice.since, MOST, voice.last) if line.member in members]
        return list(utterances(said, harmless(chat, Engine(home / "cache"))))


def utterances(said: Sequence[Said], is_harmless: Callable[[str], bool]) -> Iterator[Utterance]:
    """Group messages into conversations, leaving out those that GB must not learn."""
    conversation = previous = secret_at = lines_to_skip = 0
    for line in said:
        conversation += line.time - previous > _GAP_SECONDS
        previous = line.time
        # What follows talk of a password may be the password.
        after_secret = lines_to_skip > 0 and line.time - secret_at <= SOON
        lines_to_skip -= 1
        if speaks_of_secrets(tokenise(line.text)):
            secret_at, lines_to_skip = line.time, 3
        if not after_secret and len(line.text) <= 2 * LONGEST and is_harmless(line.text):
            yield Utterance(str(conversation), str(line.member), line.text)


def remove_discarded(db: Database, home: Path) -> None:
    if (parent := home / "voices" / "chats").is_dir():
        for name in {folder.name for folder in parent.iterdir()}.difference(queries.folders(db)):
            shutil.rmtree(parent / name, ignore_errors=True)
