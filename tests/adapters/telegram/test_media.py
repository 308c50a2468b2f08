"""Albums, files and polls: from the outbox, over a restart, to the loopback Telegram."""

import asyncio
from contextlib import aclosing

import pytest

from gb.adapters.telegram.api import Api
from gb.adapters.telegram.committer import Committer
from gb.adapters.telegram.sender import Sender
from gb.messages import Bold, File, Poll, Reply
from tests.support.telegram import BOT_ID, TOKEN, FakeTelegram

PNG = b"\x89PNG" + bytes(12) + (100).to_bytes(4) * 2
ALBUM = Reply(-100, (Bold("Saal"),), album=(PNG + b"1", PNG + b"2"), in_words="Asha 12")
FILE = Reply(-100, ("Hisaab",), file=File("hisaab.csv", b"\xff,1"))
POLL = Reply(-100, (), poll=Poll("<Kahan>?", ("Goa", "5")))


@pytest.fixture
def telegram():
    with FakeTelegram() as telegram:
        yield telegram


def deliver(world, telegram, reply):
    async def send():
        async with aclosing(Api(telegram.url, TOKEN)) as api, asyncio.TaskGroup() as tasks:
            Sender(api, Committer(world.bot), BOT_ID, tasks).wake()

    world.group(-100).say("chalo")
    telegram.say(-100, {"id": 1}, "chalo")
    asyncio.run(Committer(world.bot).commit(lambda: [reply]))
    world.restart()
    asyncio.run(asyncio.wait_for(send(), 30))
    assert world.db.value("SELECT count(*) FROM messages") == 1 + len(telegram.sent)
    return telegram.sent


def test_an_album_has_one_caption(world, telegram):
    sent = deliver(world, telegram, ALBUM)
    assert [(each.picture, each.text) for each in sent] == [(PNG + b"1", "Saal"), (PNG + b"2", "")]


def test_a_file_keeps_its_name(world, telegram):
    [sent] = deliver(world, telegram, FILE)
    assert (sent.message["document"]["file_name"], sent.picture, sent.text) == (*FILE.file, "Hisaab")


def test_a_poll_is_not_anonymous(world, telegram):
    poll = deliver(world, telegram, POLL)[0].message["poll"]
    assert (poll["question"], tuple(option["text"] for option in poll["options"])) == POLL.poll[:2]
    assert not poll["is_anonymous"]


@pytest.mark.parametrize(
    ("reply", "words"), [(ALBUM, "Asha 12"), (FILE, "file nahi"), (POLL, "1. Goa\n2. 5")]
)
def test_a_forbidden_kind_comes_in_words(world, telegram, reply, words):
    telegram.no_photos = telegram.no_files = telegram.no_polls = {-100}
    [sent] = deliver(world, telegram, reply)
    assert sent.method == "sendMessage" and words in sent.text
