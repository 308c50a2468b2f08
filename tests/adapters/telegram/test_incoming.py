import json
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.adapters.telegram.incoming import parse, parse_message
from gb.messages import GB, AutoDelete, ButtonPress, Entity, Membership, Message, Migration, Person, Quoted
from tests.support.markup import units

BOT = {"id": 99, "is_bot": True, "first_name": "Some Bot"}
GROUP = {"id": -5, "type": "supergroup", "title": "Adda"}
USER = {"id": 7, "is_bot": False, "first_name": "Ravi", "last_name": "K", "username": "ravi"}
RAVI = Person(7, "Ravi K", "ravi")


def raw(**fields):
    return {"message_id": 3, "from": USER, "chat": GROUP, "date": 100} | fields


def read(**fields):
    return parse({"update_id": 1, "message": raw(**fields)}, 99)


def test_plain_message():
    compact = json.dumps(raw(text="चलो"), ensure_ascii=False, separators=(",", ":"))
    assert read(text="चलो") == Message(-5, 3, RAVI, 100, "चलो", "Adda", raw=compact)


def test_private_chat_is_named_after_its_person():
    message = read(text="hi", chat={"id": 7, "type": "private", "first_name": "Ravi"})
    assert (message.private, message.chat_title) == (True, "Ravi")


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.text("a 😂क𝔰"), st.text("b😂", min_size=1), st.text("c😂"))
def test_offsets_become_code_points(before, inside, after):
    mark = {"type": "code", "offset": units(before), "length": units(inside)}
    (entity,) = read(text=before + inside + after, entities=[mark]).entities
    assert (entity.start, entity.end) == (len(before), len(before + inside))


def test_caption_and_its_entities():
    marks = [
        {"type": "url", "offset": 3, "length": 4},
        {"type": "text_link", "offset": 8, "length": 2, "url": "https://example.org"},
        {"type": "bold", "offset": 8, "length": 2},
        {"type": "text_mention", "offset": 11, "length": 4, "user": USER},
    ]
    assert read(photo=[], caption="😂 a.in ye Ravi", caption_entities=marks).entities == (
        Entity(2, 6, "link"),
        Entity(7, 9, "hidden_link", "https://example.org"),
        Entity(10, 14, "mention", person=RAVI),
    )


@pytest.mark.parametrize("kind", ["sticker", "rich_message", "voice", "poll"])
def test_message_with_no_text(kind):
    assert read(**{kind: {}}).text == ""


@pytest.mark.parametrize("kind", ["new_chat_members", "pinned_message", "forum_topic_created", "yet_unknown"])
def test_service_notice(kind):
    assert read(**{kind: {}}) is None


def test_channels_and_other_updates():
    assert read(text="hi", chat=GROUP | {"type": "channel"}) is None
    assert parse({"update_id": 1, "channel_post": raw(text="hi")}, 99) is None


def test_edit():
    message = parse({"edited_message": raw(text="new", edit_date=150)}, 99)
    assert (message.text, message.time, message.edited) == ("new", 100, 150)


@pytest.mark.parametrize("mark", [{"forward_origin": {}}, {"is_automatic_forward": True}, {"via_bot": BOT}])
def test_forwarded(mark):
    assert read(text="hi", **mark).forwarded


def test_sent_as_a_chat():
    message = read(text="hi", sender_chat=GROUP, **{"from": {"id": 1087968824, "first_name": "Group"}})
    assert message.sender == Person(-5, "Adda", anonymous=True)


def test_the_bot_is_gb():
    own = raw(message_id=2, text="namaste", **{"from": BOT})
    assert parse_message(own, 99).sender == GB
    assert read(text="hi", reply_to_message=own).reply_to == Quoted(2, GB, "namaste", 100)


def test_forum_topics():
    topic = {"text": "hi", "message_thread_id": 1, "is_topic_message": True}
    opener = raw(message_id=1, text="first")
    plain = read(**topic, reply_to_message=opener)
    assert (plain.topic, plain.reply_to) == (1, None)
    assert read(**topic, reply_to_message=raw(message_id=2, caption="x")).reply_to == Quoted(
        2, RAVI, "x", 100
    )
    chain = read(text="hi", message_thread_id=1, reply_to_message=opener)
    assert (chain.topic, chain.reply_to.id) == (None, 1)


def test_raw_holds_no_copy_of_another_message():
    other = raw(message_id=2, text="secret")
    quote = {"text": "secret", "position": 0}
    kept = json.loads(read(text="hi", reply_to_message=other, external_reply=other, quote=quote).raw)
    ids = {"message_id": 2, "chat": {"id": -5}}
    assert kept == raw(text="hi", reply_to_message=ids, external_reply=ids, quote={"position": 0})
    assert "secret" not in parse_message(raw(pinned_message=other), 99).raw
    assert other["text"] == "secret"


def test_lone_surrogates_do_not_reach_sqlite():
    message = read(
        text="\ud83d a.in",
        entities=[{"type": "url", "offset": 2, "length": 4}],
        chat=GROUP | {"title": "\udc00"},
        reply_to_message=raw(text="\ud83d"),
        **{"from": USER | {"first_name": "R\ud83d"}},
    )
    texts = (message.text, message.chat_title, message.sender.name, message.reply_to.text, message.raw)
    assert sqlite3.connect(":memory:").execute("SELECT ?, ?, ?, ?, ?", texts).fetchone() == texts
    assert (message.text, message.entities) == ("\ufffd a.in", (Entity(2, 6, "link"),))


def test_button_press():
    query = {"id": "q", "from": USER, "data": "v:1"}
    inaccessible = {"chat": GROUP, "message_id": 3, "date": 0}
    press = parse({"callback_query": query | {"message": inaccessible}}, 99)
    assert press == ButtonPress(-5, "q", RAVI, "v:1", 3)
    in_topic = raw(is_topic_message=True, message_thread_id=8)
    assert parse({"callback_query": query | {"message": in_topic}}, 99).topic == 8
    assert parse({"callback_query": query}, 99) is None


def change(old, new, **fields):
    before, after = (
        {"status": "restricted", "is_member": s} if isinstance(s, bool) else {"status": s} for s in (old, new)
    )
    update = {"chat": GROUP, "from": USER, "date": 100, "old_chat_member": before, "new_chat_member": after}
    return parse({"my_chat_member": update | fields}, 99)


@pytest.mark.parametrize(("out", "within"), [("left", "member"), ("kicked", "administrator"), (False, True)])
def test_joining_and_leaving(out, within):
    assert change(out, within) == Membership(-5, RAVI, 100, True, "Adda")
    assert change(within, out) == Membership(-5, RAVI, 100, False, "Adda")


@pytest.mark.parametrize(("old", "new"), [("member", "administrator"), ("member", True), ("left", False)])
def test_presence_unchanged(old, new):
    assert change(old, new) is None


def test_added_by_an_anonymous_admin_or_to_a_channel():
    assert change("left", "member", **{"from": {"id": 1087968824}}).sender.anonymous
    assert change("left", "administrator", chat=GROUP | {"type": "channel"}) is None


def test_migration_from_either_side():
    assert read(migrate_to_chat_id=-9) == Migration(-5, -9)
    assert read(migrate_from_chat_id=-2) == Migration(-2, -5)


@pytest.mark.parametrize("fault", [{"text": 5}, {"chat": {}}, {"date": "x"}, {"from": None}])
def test_malformed(fault):
    with pytest.raises((KeyError, TypeError)):
        read(**{"text": "hi"} | fault)


def test_spoilers():
    hidden = {"text": "😂 wo marta hai", "entities": [{"type": "spoiler", "offset": 6, "length": 5}]}
    assert read(**hidden).entities == (Entity(5, 10, "spoiler"),)
    assert read(text="hi", reply_to_message=raw(**hidden)).reply_to.spoiler
    assert read(text="hi", reply_to_message=raw(**hidden), quote={"text": "marta"}).reply_to.spoiler


@pytest.mark.parametrize("seconds", [0, 86400])
def test_auto_delete_timer(seconds):
    timer = {"message_auto_delete_time": seconds}
    assert read(message_auto_delete_timer_changed=timer) == AutoDelete(-5, 100, seconds)


def test_rich_message():
    line = ["😂 wo ", {"type": "spoiler", "text": {"type": "bold", "text": "marta"}}, " hai"]
    item = {"type": "paragraph", "text": {"type": "url", "text": "dekh", "url": "https://example.org"}}
    blocks = [
        {"type": "paragraph", "text": line},
        {"type": "list", "items": [{"label": "1.", "blocks": [item]}]},
        {"type": "table", "cells": [[{"text": "chai"}, {"text": "10"}]]},
        {"type": "map", "location": {"latitude": 12.97}, "caption": {"text": "yahan"}},
    ]
    message = read(rich_message={"blocks": blocks})
    assert message.text == "😂 wo marta hai\ndekh\nchai\n10\nyahan" and "12.97" not in message.raw
    assert message.entities == (
        Entity(5, 10, "spoiler"),
        Entity(15, 19, "hidden_link", "https://example.org"),
    )
    quoted = read(text="hi", reply_to_message=raw(rich_message={"blocks": blocks[:1]})).reply_to
    assert quoted == Quoted(3, RAVI, "😂 wo marta hai", 100, spoiler=True)


def test_a_reply_across_topics_is_read_but_not_one_across_chats():
    fields = {"text": "hi", "message_thread_id": 1, "is_topic_message": True, "quote": {"text": "raaz"}}
    fields["reply_to_message"] = raw(message_id=1, forum_topic_created={})
    elsewhere = {"origin": {"type": "user", "date": 50, "sender_user": USER}, "chat": GROUP, "message_id": 2}
    assert read(**fields, external_reply=elsewhere).reply_to == Quoted(2, RAVI, "raaz", 50)
    for foreign in (elsewhere | {"chat": GROUP | {"id": -6}}, {"origin": elsewhere["origin"]}):
        assert "raaz" not in repr(read(**fields, external_reply=foreign))
