"""The ledger, lists and scores through an upgrade, an erasure, a take-back and a restore."""

import pytest

from gb.core.context import SORRY
from gb.core.requests import STALE_BUTTON
from gb.features.money.ledger import Ledger
from gb.messages import Migration
from gb.store import backups, recovery
from gb.store.members import Members
from gb.store.rounds import Round, Rounds
from gb.store.uploads import Uploads
from tests.features.money.test_ledger import balances
from tests.support.group import ASHA, RAVI, text_of


@pytest.fixture(autouse=True)
def friends(group):
    for person in (ASHA, RAVI):
        group.say("hi", person)


@pytest.fixture
def upload(world, group):
    """An import that brought Bunty, and one line of his."""
    with world.db.transaction():
        members, uploads = Members(group.chat), Uploads(group.chat)
        key = uploads.add(members.by_user_id(ASHA.id).key, ASHA.id, 1, "file", ".txt")
        bunty = members.meet_in_file("Bunty Plumberwala", None, saved=True)
        members.update(bunty, upload=key)
        world.db.execute(
            """INSERT INTO messages (chat, imported, member, time, kind, text, public, forwarded, upload)
            VALUES (?, 'whatsapp', ?, 1000, 'chat', 'nal theek ho gaya', 1, 0, ?)""",
            (group.chat.key, bunty.key, key),
        )
        uploads.finish(key)
    return key


def take_back(group, upload):
    group.press_data(f"import:sure:{upload}")
    for _ in range(3):
        group.world.wait(1)
    assert not Uploads(group.chat).unfinished()


def test_an_upgrade_keeps_the_entries_made_under_both_ids(world, group, other):
    group.say("/hisaab maine Ravi ko 500 diye")
    world.wait(5)
    other.say("hi", RAVI)
    other.say("/hisaab maine Ravi ko 200 diye")
    world.handle(Migration(group.id, other.id))
    assert balances(other) == {"Asha": 700, "Ravi": -700}
    # Its entry has a new number, and the old one is another's.
    assert STALE_BUTTON in text_of(other.press("Undo"))


def test_an_upgrade_joins_lists_of_one_name(world, group, other):
    group.say("/list packing add charger")
    other.say("/list Packing add towel")
    world.handle(Migration(group.id, other.id))
    assert other.say("/list packing") == "packing list\n▫️ charger\n▫️ towel"


def test_an_undo_from_before_erasechat_leaves_the_new_ledger_alone(world, group):
    [[[undo]]] = (reply.buttons for reply in group.send("/hisaab maine Ravi ko 500 diye"))
    group.say("/erasechat")
    group.press("Haan")
    world.wait(5)
    group.say("hi", RAVI)
    group.say("/hisaab maine Ravi ko 200 diye")
    assert STALE_BUTTON in text_of(group.press_data(undo.data))
    assert balances(group) == {"Asha": 200, "Ravi": -200}


def test_an_entry_hides_what_later_became_a_secret(group):
    assert "tigerlily" in group.say("/hisaab maine tigerlily ke 400 diye, sab mein baant")
    group.say("/yk wifi tigerlily")
    assert "tigerlily" not in group.say("/hisaab list")


def test_a_take_back_keeps_what_an_imported_member_owes(group, upload):
    group.say("/hisaab maine Bunty ko 500 diye")
    take_back(group, upload)
    assert balances(group) == {"Asha": 500, "Bunty": -500}


def test_a_payment_that_waits_on_a_member_who_is_gone_is_asked_for_again(group, upload):
    assert "kisne diye" in group.say("/hisaab 900 ka auto, Bunty aur Ravi mein baant")
    take_back(group, upload)
    said = text_of(group.press("Maine diye"))
    assert SORRY not in said and "phir bolo" in said and not Ledger(group.chat).last_number()


def test_a_take_back_keeps_quiz_points_but_not_the_lines_author(world, group, upload):
    with world.db.transaction():
        line, author = world.db.execute("SELECT key, member FROM messages WHERE upload NOTNULL").fetchone()
        rounds = Rounds(group.chat)
        key = rounds.start(Round("kisne", 0, line, author, None, None, 0), world.now)
        rounds.guess(key, Members(group.chat).by_user_id(RAVI.id).key, 0)
        rounds.close(key)
    take_back(group, upload)
    assert "Ravi Kumar: 1/1" in group.say("/kisne score")
    assert not world.on_disk("Plumberwala")


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_restore_does_not_bring_back_an_import_that_was_taken_back(world, group, upload, taken_back):
    backups.copy(world.db.path, backup := world.home / "backup.sqlite3")
    if taken_back:
        take_back(group, upload)
    world.db.close()
    recovery.restore(backup, world.db.path, keep_voices=())
    world.restart()
    assert Uploads(group.chat).size(upload) == len(Members(group.chat).named("Bunty")) == (not taken_back)
