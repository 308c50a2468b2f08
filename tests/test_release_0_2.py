"""What release 0.2.0 stored opens whole. tests/fixtures/README.md says what the folder holds."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from gb.core.context import SORRY
from gb.features.money.ledger import Ledger
from gb.messages import GB, Message, Person, PollAnswer
from gb.store.members import Members
from gb.store.outbox import Lane, Outbox
from tests.support.group import ASHA, KABIR, RAVI, World, mentioned, text_of

FIXTURE = Path(__file__).parent / "fixtures" / "release-0.2.0.zip"
#: Monday 2 March 2026, 12:13 in India: just after the last thing in it.
NOW = 1772433780
NEHA = Person(5, "Neha Rao", "neha")


def opened(home, engine, *, jobs):
    shutil.unpack_archive(FIXTURE, home)
    if not jobs:
        with closing(sqlite3.connect(home / "gb.sqlite3")) as connection, connection:
            connection.execute("DELETE FROM jobs")
    world = World(home, engine)
    world.now, world.ids = NOW, count(1000)
    return world


@pytest.fixture
def world(tmp_path, engine):
    world = opened(tmp_path, engine, jobs=False)
    world.wait(0)
    yield world
    world.db.close()


def balances(group):
    labels = Members(group.chat).labels()
    return {labels.get(party, "?"): paise for party, paise in Ledger(group.chat).balances().items()}


def test_waiting_jobs_are_answered_and_waiting_replies_load(tmp_path, engine):
    world = opened(tmp_path, engine, jobs=True)
    assert Outbox(world.db).next(Lane(-100, False), {0: 1, 4: 1}).reply.poll.options == ("Chai", "coffee")
    replies = world.apply(list)
    said = {asked: text_of(reply for reply in replies if reply.reply_to == asked) for asked in range(61, 75)}
    assert "7400" in said[61] and "almari" in said[62]
    assert all(said[asked] for asked in said.keys() - {71}) and SORRY not in text_of(replies)
    world.db.close()


def test_each_person_keeps_the_balance_of_all_their_names(group, other):
    strangers = dict.fromkeys(["Priya Si.", "Priya Sh.", "Dr. Anil", "…3210"], -20000)
    assert (
        balances(group)
        == {"Asha": 316666, "Ravi Kumar": -53333, "Neha Rao": -88333, "Kabir": -95000} | strangers
    )
    assert balances(other) == {"?": 60000, "Meera": -30000, "Asha": -30000}
    assert "popcorn" in text_of(group.press_data("entry:5:0:1772433240"))


def test_a_bill_that_counted_people_twice_is_mended_with_a_tap(group):
    assert "#6 mein" in group.say("/hisaab")
    assert "₹275 har ek" in text_of(group.press("#6"))
    assert "#6" not in group.say("/hisaab") and sum(balances(group).values()) == 0


def test_imported_names_are_linked_and_a_forgotten_member_is_no_longer_quoted(world, group, other):
    assert "Ravi Kumar, 20 Feb" in group.say("/dhoond parathe")
    world.wait(1)
    assert "geyser ka mistri" not in other.say("/dhoond geyser")


def test_lists_polls_nicknames_and_notes(world, group, other):
    assert "✅ towel" in group.say("/list packing") and "doodh" in other.say("GB list dikha")
    assert "✅ topi" in text_of(group.press_data("list:1:3"))
    world.handle(PollAnswer(-100, "31", KABIR, (2,)))
    assert "Coorg: 3" in group.say("/poll result")
    assert "Ravi Kumar: Chintu" in group.say("/naam") and "tigerlily" in group.say("/yd wifi")
    assert "5 May" in group.say("GB agla birthday kiska hai")


def test_a_repeating_reminder_reaches_the_linked_accounts(world):
    due = [reply for reply in world.wait(days=7) if "kachra" in reply.text]
    assert sorted(mentioned(due)) == [RAVI.id, NEHA.id]


@pytest.mark.parametrize(
    ("question", "by", "answer", "outcome"),
    [
        (54, KABIR, "Asha aur Neha", "₹450 har ek"),
        (56, NEHA, "kal subah 8 baje", "dawai"),
        (58, RAVI, "chai, lassi", "lassi"),
    ],
)
def test_open_questions_can_be_answered(group, question, by, answer, outcome):
    assert outcome in group.say(answer, by, Message(-100, question, GB, NOW - 100))


def test_the_buttons_of_open_questions_work(group):
    assert "₹225 har ek" in text_of(group.press_data("payment:61:people", KABIR, 54))
    assert "dawai" in text_of(group.press_data("remind:at:63:10 min baad", NEHA, 56))


def test_an_old_bin_asks_first(world, group):
    assert "mita doon" in text_of(group.press_data("erase:quote:20", ASHA, 52))
    assert "7400" in group.say("/dhoond cottage")


def test_a_gaali_added_before_the_upgrade_goes_with_its_member(group):
    group.say("/forgetme", KABIR)
    group.press("Haan", KABIR)
    assert "koi gaali nahi" in group.say("/g list")
