"""Kills `gb run` 100 times in a stream of real chat, and compares what it stored with an unbroken run.

Run with `python -m benchmarks.crashes`. It fails if a row differs or a command goes unanswered.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tests.support.process import GBProcess
from tests.support.telegram import BOT, FakeTelegram, user
from tests.support.telegram_server import chat_json
from tools.corpora import EVAL, rows

LINES = EVAL / "spelling" / "hinglish-chat.jsonl"
KILLS = 100
LINES_PER_KILL = 100
CHATS = range(-1, -21, -1)
MEMBERS = [user(n, f"Dost {n}") for n in range(1, 9)]
COMMANDS = ("/yk plan {n}", "/yd plan", "/r add kaand {n}", "/chup", "/a", "/roman किताब {n}")
NOON = 1_772_433_000
# GB's own messages take keys and ids at moments that differ from run to run, so rows are named by these ids.
FIRST_ID = 1_000_000
_OF_MESSAGE = "JOIN messages AS m ON m.key = message"
_OF_MEMBER = "JOIN members AS who ON who.key = member"
OWED = "SELECT 1 FROM inbox UNION SELECT 1 FROM jobs UNION SELECT 1 FROM outbox WHERE urgency = 0"
TABLES = {
    "messages": f"SELECT origin, id, user_id, time, text FROM messages {_OF_MEMBER} WHERE kind != 'bot'",
    "gaalis": f"SELECT m.id, start, word FROM gaalis {_OF_MESSAGE}",
    "tallies": f"SELECT m.id, hindi, english, typos FROM tallies {_OF_MESSAGE}",
    "sightings": f"SELECT m.id, word FROM sightings {_OF_MESSAGE}",
    "corrections": f"SELECT m.id, typo, fix FROM corrections {_OF_MESSAGE}",
    "presses": f"SELECT correction, user_id, vote FROM presses {_OF_MEMBER}",
    "words": "SELECT chat, word, count FROM words",
    "notes": "SELECT chat, name, value, retired IS NULL FROM notes",
    "incidents": "SELECT chat, number, text FROM incidents",
    "members": "SELECT chat, user_id, quiet FROM members WHERE user_id",
}


class Outcome(NamedTuple):
    tables: dict[str, Counter[Any]]
    #: How often each command was answered.
    answers: list[int]
    kills_in_mid_batch: int


def feed(telegram: FakeTelegram, n: int, text: str) -> None:
    """The same updates for the same `n`, in every run."""
    random = Random(n)
    chat, member, roll = random.choice(CHATS), random.choice(MEMBERS), random.random()
    # Dated ahead of GB's clock, so that none is too old to correct, however long a restart takes.
    date = NOON + 3600 + n
    telegram.say(chat, member, text, message_id=FIRST_ID + 2 * n, date=date)
    if roll < 0.015:
        command = random.choice(COMMANDS).format(n=n)
        telegram.say(chat, member, command, message_id=FIRST_ID + 2 * n + 1, date=date)
    elif roll < 0.04:
        holder = {"message_id": 1, "from": BOT, "chat": chat_json(chat), "date": NOON}
        data = f"vote:{-chat}:{random.choice(['right', 'wrong', 'word'])}"
        telegram.push(callback_query={"id": str(n), "from": member, "message": holder, "data": data})


def run(texts: list[str], *, killing: bool) -> Outcome:
    random, mid_batch = Random(0), 0
    with (
        TemporaryDirectory() as folder,
        FakeTelegram() as telegram,
        GBProcess(Path(folder), telegram, chats=CHATS, now=NOON) as gb,
    ):
        # Correction k, which the votes are about, is in chat -k.
        for chat in CHATS:
            telegram.say(chat, MEMBERS[0], "this is definately the best", date=NOON + 3000)
        gb.start().settle()
        for n in range(KILLS * LINES_PER_KILL):
            feed(telegram, n, texts[n % len(texts)])
            if killing and (n + 1) % LINES_PER_KILL == 0:
                time.sleep(random.uniform(0, 0.25))
                gb.kill()
                mid_batch += telegram.unconfirmed > 0
                # Or old values of notes would expire in the longer run only.
                gb.set_clock(NOON)
                gb.start()
        telegram.drain(300)
        # Corrections can be left waiting for a group's allowance. Answers go ahead of them.
        deadline = time.monotonic() + 300
        while gb.rows(OWED) and time.monotonic() < deadline:
            time.sleep(0.1)
        if gb.stop() or gb.rows("PRAGMA integrity_check") != ["ok"]:
            sys.exit(f"Failed.\n{gb.output}")
        # The loopback server does not know the messages by these ids, so read what GB asked it to reply to.
        answered = Counter(
            call.params.get("reply_parameters", {}).get("message_id") for call in telegram.calls
        )
        commands = gb.rows("SELECT id FROM messages WHERE kind = 'command'")
        tables = {name: Counter(gb.rows(sql)) for name, sql in TABLES.items()}
    return Outcome(tables, [answered[command] for command in commands], mid_batch)


def main() -> None:
    if not LINES.exists():
        sys.exit(f"{LINES} is missing. Set GB_SHARED to the folder that holds eval/.")
    texts = [row["text"] for row in rows(LINES)]
    calm, rough = run(texts, killing=False), run(texts, killing=True)
    print(f"{KILLS} kills, {rough.kills_in_mid_batch} with updates unconfirmed")
    print(f"{'':12}{'rows':>7}{'lost':>7}{'extra':>7}")
    for name, expected in calm.tables.items():
        found = rough.tables[name]
        print(f"{name:12}{expected.total():7}{(expected - found).total():7}{(found - expected).total():7}")
    unanswered, repeated = rough.answers.count(0), sum(count > 1 for count in rough.answers)
    print(f"{len(rough.answers)} commands: {unanswered} unanswered, {repeated} answered more than once")
    if calm.tables != rough.tables or unanswered:
        sys.exit("Failed.")


if __name__ == "__main__":
    main()
