"""A database with a long history, for the benchmarks that need one."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from gb.language.engine import Engine
from gb.messages import Message, Person, Quoted
from gb.store.chats import Chats
from gb.store.database import MIGRATIONS, Database
from gb.store.log import Log
from gb.store.members import Members
from tools.corpora import CORPORA, lines

YEARS = 3


def chat_lines() -> list[str]:
    """Real chat, about half of it Hinglish, in a fixed random order."""
    pool = [
        line
        for name in ("sentimix", "phinc", "cmu_dog", "top")
        for line in lines(CORPORA / "hinglish" / f"{name}.txt")
    ]
    pool += lines(CORPORA / "english" / "chitchat.txt")[: len(pool)]
    Random(1).shuffle(pool)
    return [line for line in pool if not line.startswith("/")]


def history(home: Path, messages: int, chats: int, now: int) -> None:
    """Gives `home` that many messages, over three years up to `now`, in chats -1, -2, ... of 30 members each.

    They are built once a day and schema, and kept in the system's temporary folder.
    """
    schema = sum(path.stat().st_size for path in MIGRATIONS)
    kept = Path(tempfile.gettempdir()) / f"gb-history-{messages}-{chats}-{schema}-{now // 86400}.sqlite3"
    if not kept.exists():
        draft = kept.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        with closing(Database(draft)) as db:
            _fill(db, messages, chats, now)
        draft.rename(kept)
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(kept, home / "gb.sqlite3")


def _fill(db: Database, messages: int, chats: int, now: int) -> None:
    engine, random, pool = Engine(None), Random(2), chat_lines()[:messages]
    found = [engine.analyse(line) for line in pool]
    people = [Person(n, f"Member {n}") for n in range(1, 31)]
    db.disposable()
    for first in range(0, messages, 10_000):
        with db.transaction():
            for number in range(first, min(first + 10_000, messages)):
                chat = Chats(db).open(-1 - number % chats, "History", "Asia/Kolkata")
                sender, other = random.choice(people), random.choice(people)
                # Far from the ids that a loopback Telegram gives out.
                message_id = 10**9 + number
                quoted = Quoted(message_id - chats, other) if random.random() < 0.2 else None
                time = now - (messages - number) * YEARS * 365 * 86400 // messages
                message = Message(
                    chat.id, message_id, sender, time, pool[number % len(pool)], reply_to=quoted
                )
                log, members = Log(chat), Members(chat)
                key = log.add(
                    message,
                    members.meet(sender).key,
                    members.meet(other).key if quoted else None,
                    "chat",
                    public=True,
                )
                log.annotate(key, found[number % len(pool)])
