"""What Telegram does to a bot that it does not do in a tidy test: upgrades, odd edits and reused ids."""

from dataclasses import replace
from io import StringIO

import pytest

from gb.adapters.terminal import Terminal
from gb.messages import Entity, Link, Membership, Migration, Person, Reply, Spoiler
from gb.store.chats import Chats
from gb.store.inbox import Inbox
from gb.store.outbox import Outbox
from tests.support.group import ASHA, RAVI, text_of

SUPER = -(10**12) - 5


@pytest.fixture
def owned(world):
    world.group(ASHA.id).say(f"/start {world.bot.access.code}")


@pytest.mark.parametrize("join_first", [True, False])
def test_an_upgrade_brings_no_second_greeting(world, group, owned, join_first):
    group.say("hi")
    events = [Migration(group.id, SUPER), Membership(SUPER, ASHA, 1, True)]
    for event in reversed(events) if join_first else events:
        assert not world.handle(event) + world.wait(1)
    assert "Namaste" not in text_of(world.wait(10))
    world.handle(Membership(SUPER, ASHA, 2, False))
    assert "Namaste" in text_of(world.handle(Membership(SUPER, ASHA, 3, True)) + world.wait(10))


def test_a_new_supergroup_is_greeted_once(world, group, owned):
    group.say("hi")
    replies = world.handle(Membership(SUPER, ASHA, 1, True))
    world.restart()
    assert text_of(replies + world.wait(10) + world.wait(10)).count("Namaste") == 1


def test_no_warning_where_gb_sees_everything(world, group, other):
    world.services.privacy_mode = True
    world.services.sees_all = lambda chat_id: chat_id == group.id
    assert ["/setprivacy" in chat.say("/start") for chat in (group, other)] == [False, True]


def test_an_anonymous_invitation_is_explained_in_the_log(world, owned, caplog):
    anonymous = Person(-9, "Dost", anonymous=True)
    assert not world.handle(Membership(-9, anonymous, 1, True))
    assert not world.group(-9).say("/start", anonymous)
    assert caplog.text.count("/start@gb_bot there") == 2 and "chat -9" in caplog.text


def test_a_reaction_that_arrives_as_an_edit_changes_nothing(world, group):
    group.say("I will definately come", RAVI)
    typo = group.last
    group.say("/yk wifi hunter2")
    group.say("/yd wifi")
    before = world.db.execute("SELECT total_changes()").fetchone()
    assert not group.edit(typo, typo.text) + group.edit(group.gb_last, group.gb_last.text)
    assert world.db.execute("SELECT total_changes()").fetchone() == before


def test_an_edit_that_only_hides_words_counts(world, group):
    group.say("hero marta hai", RAVI)
    group.edit(replace(group.last, entities=(Entity(5, 10, "spoiler"),)), group.last.text)
    assert "spoiler" in world.db.value("SELECT marks FROM messages")


def test_the_id_0_is_never_a_replay(world, group):
    group.say("hi")
    for text in ("/help", "/help", "/keep 30"):
        (reply,) = world.handle(replace(group.last, id=0, text=text))
        assert reply.reply_to is None


def test_what_waits_holds_no_id_of_another_account(world, group):
    group.say("/remind in 20 min chai")
    with world.db.transaction():
        Chats(world.db).set_bot_id(1)
        waiting = [Reply(chat, ("hi",), reply_to=4) for chat in (group.id, SUPER)]
        Outbox(world.db).add([*waiting, Reply(-100, ("x",), edits=4), Reply(SUPER, (), press="q")], 0)
        Chats(world.db).set_bot_id(2)
    assert world.db.column("SELECT json_extract(reply, '$.reply_to') FROM outbox ORDER BY key") == [None, 4]
    (reminder,) = world.wait(minutes=20)
    assert "chai" in reminder.text and reminder.reply_to is None


def test_a_message_that_waited_for_the_old_account_is_handled_and_takes_no_id(world, group):
    group.say("hi")
    waiting = replace(group.last, id=50, text="/yk chai 10")
    with world.db.transaction():
        Chats(world.db).set_bot_id(1)
        Inbox(world.db).add(group.chat.key, waiting)
        Chats(world.db).set_bot_id(2)
    world.handle(Inbox(world.db).first(group.chat.key).event)
    assert "10" in text_of(world.handle(replace(waiting, text="/yd chai")))


def test_the_terminal_hides_spoilers_and_shows_addresses(world, capsys, monkeypatch):
    replies = [[Reply(0, ("wo ", Spoiler("marta hai"), " ", Link("↗", "https://t.me/c/1/2")))], []]
    monkeypatch.setattr(world.bot, "tick", lambda: replies.pop(0))
    monkeypatch.setattr("sys.stdin", StringIO())
    Terminal(world.bot, "Ravi").run()
    assert capsys.readouterr().out == "wo ▒▒▒▒▒ ▒▒▒ ↗ <https://t.me/c/1/2>\n"
