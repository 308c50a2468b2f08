from dataclasses import replace

import pytest

from gb.messages import Bold, Button, Code, Mention, Reply, Urgency
from gb.store.database import Database
from gb.store.outbox import MAX_WAITING_PER_MEMBER, Lane, Outbox


@pytest.fixture
def outbox(tmp_path):
    return Outbox(Database(tmp_path / "db"))


def drain(outbox, chat_id=-1):
    served, sent = {}, []
    while waiting := outbox.next(Lane(chat_id, False), served):
        sent.append(waiting.reply)
        served[waiting.reply.asker] = len(sent)
        outbox.remove(waiting.key)
    return sent


def test_a_reply_comes_back_whole_and_follows_a_migration(outbox):
    parts = ("a", Bold("b"), Code("c"), Mention("d", 4))
    reply = Reply(-1, parts, Urgency.POST, 5, 6, ((Button("x", "y"),),), b"png")
    outbox.add([reply], 0)
    outbox.move(-1, -1001)
    [moved] = drain(outbox, -1001)
    assert moved == replace(reply, chat_id=-1001, reply_to=None)
    assert list(map(type, moved.parts)) == list(map(type, parts))


def test_answers_go_first_and_a_flood_waits_behind_others(outbox):
    outbox.add([Reply(-1, ("remark",), Urgency.REMARK), Reply(-1, ("post",), Urgency.POST)], 0)
    outbox.add([Reply(-1, ("flood",), asker=1)] * 500 + [Reply(-1, ("polite",), asker=2)], 0)
    rest = ["flood"] * (MAX_WAITING_PER_MEMBER - 1)
    assert [reply.text for reply in drain(outbox)] == ["flood", "polite", *rest, "post", "remark"]
