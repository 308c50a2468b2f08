"""What an import must not show or bring back."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from gb.errors import GBError
from gb.messages import Person
from gb.store.database import MIGRATIONS, Database
from gb.store.labels import shown_name
from gb.store.members import Members
from tests.adapters.exports.test_telegram_html import message, page, text
from tests.support.exports import NOON, load, logged, said, telegram
from tests.support.group import RAVI

SHOWN = {
    "Zoya Ex Do Not Pick": "Zoya",
    "+91 98765 43210": "…3210",
    "+1 (555) 010-9988": "…9988",
    "98765 43210 Plumber": "…3210",
    "Raju9876543210 Cab": "…3210",
    "~\u202fMeera Jain": "Meera",
    "राहुल शर्मा": "राहुल",
    "Kabir": "Kabir",
}


def whatsapp(*names):
    return "".join(f"13/5/24, 21:15 - {name}: haha\n" for name in names)


def test_a_saved_name_is_cut_short_also_in_a_released_database(tmp_path):
    assert {saved: shown_name(saved) for saved in SHOWN} == SHOWN
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript(f"{MIGRATIONS[0].read_text()}; PRAGMA user_version = 1")
        db.execute("INSERT INTO chats (id, title, settings) VALUES (-1, '', '{}')")
        for name in [*SHOWN, "Ravi Kumar"]:
            key = db.execute("INSERT INTO members (chat, name) VALUES (1, ?)", (name,)).lastrowid
            db.execute(
                """INSERT INTO messages (chat, origin, imported, member, time, kind, text, public, forwarded)
                VALUES (1, ?, ?, ?, 1, 'chat', '', 0, 0)""",
                (None, "whatsapp", key) if name in SHOWN else (-1, None, key),
            )
        db.commit()
    with closing(Database(tmp_path / "db")) as db:
        names = dict(db.execute("SELECT saved_as, name FROM members"))
    assert names == SHOWN | {None: "Ravi Kumar"}


def test_two_rahuls_are_told_apart_and_found(world, group):
    load(world, whatsapp("Rahul Sharma", "Rahul Verma", "Rahul Verma", "Zoya Ex", "+91 98765 43210"))
    assert group.counts("messages") == {"Rahul S.": 1, "Rahul V.": 2, "Zoya": 1, "…3210": 1}
    members = Members(group.chat)
    found = {name: len(members.named(name)) for name in ("rahul", "rahul verma", "Rahul S.", "3210", "ex")}
    assert found == {"rahul": 2, "rahul verma": 1, "Rahul S.": 1, "3210": 1, "ex": 0}
    assert "Zoya Ex" in members.labels(full=True).values()


def test_telegrams_name_replaces_a_saved_one(world, group):
    load(world, telegram(said("hi", Person(7, "Zoya Ex Do Not Pick"))))
    assert group.counts("messages") == {"Zoya": 1}
    group.say("hello", Person(7, "Zoya Khan"))
    assert group.counts("messages") == {"Zoya Khan": 2}
    assert world.db.column("SELECT saved_as FROM members WHERE saved_as NOTNULL") == []


def test_a_mention_does_not_give_the_saved_name_away(world):
    load(world, "13/5/24, 21:15 - Ravi: @\u2068Zoya Ex Do Not Pick\u2069 kahan hai")
    assert logged(world, "text") == ["@Zoya kahan hai"]


def test_a_spoiler_is_marked_also_in_an_earlier_import(world):
    hidden = ["end mein ", {"type": "spoiler", "text": "zorblu"}]
    load(world, telegram(said("end mein zorblu")))
    assert load(world, telegram(said(hidden), said(hidden, at=NOON + 5))).added == 1
    assert ["spoiler" in marks for marks in logged(world, "marks")] == [True, True]
    assert logged(world, "public") == [0, 1]


def test_an_erased_chat_is_not_refilled_unless_forced(world, group):
    old = telegram(said("purana", RAVI, NOON - 5))
    load(world, old)
    group.say("/erasechat")
    group.press("Haan")
    with pytest.raises(GBError, match=r"erased this chat on 2026-03-02.*--force"):
        load(world, old)
    assert load(world, telegram(said("naya", RAVI, NOON + 5))).added == 1
    assert load(world, old, force=True).added == 1


def html(*messages):
    """From each message's id, sender, text and time, as a computer in India exports it."""
    clock = {at: datetime.fromtimestamp(at + 19800, UTC) for *_, at in messages}
    return page(
        *(message(n, by, text(words), date=f"{clock[at]:%d.%m.%Y %T}") for n, by, words, at in messages)
    )


def forget_ravi(group):
    group.world.wait(60)
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)


@pytest.mark.parametrize("live", [True, False])
def test_a_forgotten_member_stays_out_under_another_name(world, group, live):
    if live:
        group.say("zebra", RAVI)
    else:
        load(world, telegram(said("zebra", RAVI)))
    forget_ravi(group)
    export = html(
        (501, "Ravi College", "okapi, before GB joined", NOON - 500),
        (502, "Meera", "giraffe", NOON - 400),
        (503, "Ravi College", "zebra", NOON),
        (504, "Ravi College", "wapas aa gaya", NOON + 500),
    )
    assert load(world, export).added == 2
    assert set(logged(world, "text")).isdisjoint(["zebra", "okapi, before GB joined"])
    assert group.counts("messages") == {"Meera": 1, "Ravi Kumar": 1}


def test_the_id_tells_a_forgotten_message_from_another_in_its_second(world, group):
    group.say("zebra", RAVI)
    erased = group.last.id
    forget_ravi(group)
    load(world, html((erased + 900, "Zoya", "giraffe", NOON), (erased, "Ravi College", "zebra", NOON)))
    assert "zebra" not in logged(world, "text") and group.counts("messages") == {"Zoya": 1}


def test_a_forgotten_whatsapp_line_stays_out_of_another_phones_export(world, group):
    export = "13/5/24, 21:15 - {}: zebra\n13/5/24, 21:15 - Om: giraffe"
    group.say("hi", RAVI)
    load(world, export.format("RK"))
    group.say("/merge @ravi_k = RK")
    forget_ravi(group)
    assert load(world, export.format("Bhai Gym")).added == 0
    assert "zebra" not in logged(world, "text")
