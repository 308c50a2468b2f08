import sqlite3
from contextlib import closing

import pytest

from gb.store import backups
from gb.store.carry_over import carry_over
from gb.store.database import MIGRATIONS
from gb.store.members import Members
from tests.support.exports import NOON, load, logged, said, telegram
from tests.support.group import KABIR, MEERA, RAVI, World, text_of


@pytest.fixture
def back_up(world, tmp_path_factory):
    def copy(source=world):
        path = tmp_path_factory.mktemp("backup") / "draft"
        backups.copy(source.db.path, path)
        source.now += 1
        return path

    return copy


def restore(world, draft):
    """Returns the restored file's bytes."""
    world.db.close()
    before = world.db.path.read_bytes()
    assert carry_over(world.db.path, draft)
    assert world.db.path.read_bytes() == before
    assert list(draft.parent.iterdir()) == [draft]
    content = draft.read_bytes()
    draft.replace(world.db.path)
    world.restart()
    return content


def test_erasures_and_opt_outs_hold(world, group, back_up):
    group.say("zorblu wala raaz", RAVI)
    group.say("/yk locker quixotl", RAVI)
    group.say("flimflam bol diya", MEERA)
    regretted = group.last
    group.say("yeh rehne do", MEERA)
    group.say("/yk wifi tigerlily")
    group.say("/yk gate 4411")
    group.say("/r add chappal kho di")
    group.say("/r add train chhoot gayi")
    draft = back_up()
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)
    group.say("/mita", MEERA, to=regretted)
    group.say("/chup", KABIR)
    group.say("/bj wifi")
    group.say("/yk gate 9999")
    group.say("/r del 1")
    world.wait(days=31)
    content = restore(world, draft)
    assert [w for w in (b"zorblu", b"quixotl", b"flimflam", b"tigerlily") if w in content] == []
    assert "yeh rehne do" in logged(world, "text")
    assert world.db.column("SELECT text FROM incidents") == ["train chhoot gayi"]
    assert world.db.column("SELECT value FROM notes") == ["4411"]
    assert Members(group.chat).by_user_id(KABIR.id).quiet


def test_reminders_and_posts_do_not_repeat(world, group, back_up):
    group.say("/remind in 20 min chai")
    group.say("/remind roz 1pm dawai")
    group.say("/remind in 5 hours rent")
    draft = back_up()
    fired = text_of(world.wait(hours=2))
    assert "chai" in fired and "dawai" in fired
    with world.db.transaction():
        group.chat.update(posted="2026-03-02")
    restore(world, draft)
    assert world.wait(minutes=1) == []
    assert group.chat.posted == "2026-03-02"
    assert sorted(world.db.column("SELECT text FROM reminders")) == ["dawai", "rent"]


def test_an_erased_chat_stays_erased(world, group, other, back_up):
    group.say("zorblu")
    other.say("flimflam")
    draft = back_up()
    group.say("/erasechat")
    group.press("Haan")
    content = restore(world, draft)
    assert b"zorblu" not in content and b"flimflam" in content
    assert group.chat.erased


def test_expired_text_stays_gone(world, group, back_up):
    group.say("zorblu")
    draft = back_up()
    world.wait(days=8)
    group.say("/keep")
    group.press("7 din")
    group.press("Haan")
    world.wait(hours=1)
    assert b"zorblu" not in restore(world, draft)
    assert group.chat.settings.keep_days == 7


def test_a_message_erased_after_the_backup_is_not_imported(world, group, back_up):
    group.say("hi")
    draft = back_up()
    group.say("zorblu", RAVI)
    group.say("/mita", RAVI, to=group.last)
    restore(world, draft)
    assert load(world, telegram(said("zorblu", RAVI, NOON + 1))).added == 0


def test_a_restore_can_be_taken_back(world, group, back_up):
    group.say("hi")
    early = back_up()
    for line in ("/yk wifi tigerlily", "/r add chappal kho di", "/remind in 20 min chai", "/chup"):
        group.say(line)
    late = back_up()
    restore(world, early)
    group.say("/yk gate 4411")
    restore(world, late)
    for table in ("notes", "incidents", "reminders", "members WHERE quiet"):
        assert world.db.value(f"SELECT count(*) FROM {table}") == 1


def test_another_history_loses_only_what_was_erased(world, group, back_up, tmp_path_factory):
    elsewhere = World(tmp_path_factory.mktemp("elsewhere"), world.engine)
    elsewhere.group(-200).say("hi", MEERA)
    load(elsewhere, telegram(said("pehla", RAVI), said("zorblu", RAVI)))
    elsewhere.group(-100).say("/yk gate 4411")
    draft = back_up(elsewhere)
    elsewhere.db.close()
    group.say("zorblu", RAVI)
    regretted = group.last
    group.say("pehla", RAVI)
    world.now += 5
    group.say("/mita", RAVI, to=regretted)
    assert b"zorblu" not in restore(world, draft)
    assert "pehla" in logged(world, "text")
    assert world.db.column("SELECT value FROM notes") == ["4411"]


def test_the_released_schema_on_both_sides(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("released") / "db" for _ in range(2)]
    for path, quiet in zip(paths, (1, 0), strict=True):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(
                f"""{MIGRATIONS[0].read_text()}; PRAGMA user_version = 1;
                INSERT INTO chats (id, title, settings) VALUES (-1, '', '{{"zone": "UTC", "posts": []}}');
                INSERT INTO addresses VALUES (-1, 1);
                INSERT INTO members (chat, user_id, name, quiet) VALUES (1, 2, 'Ravi', {quiet});"""
            )
    assert carry_over(*paths)
    assert [list(path.parent.iterdir()) for path in paths] == [[path] for path in paths]
    with closing(sqlite3.connect(paths[1])) as db:
        assert db.execute("SELECT quiet, uncorrected FROM members").fetchall() == [(1, 0)]


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_an_unreadable_database_changes_nothing(group, back_up, tmp_path_factory, content):
    group.say("hi")
    draft, replaced = back_up(), tmp_path_factory.mktemp("broken") / "db"
    if content is not None:
        replaced.write_bytes(content)
    before = draft.read_bytes()
    assert not carry_over(replaced, draft)
    assert draft.read_bytes() == before


def test_a_reminder_moved_earlier_stays_moved(world, group, back_up):
    group.say("/remind kal shaam 6 baje chai")
    draft = back_up()
    group.say("5 baje kar do", to=group.gb_last)
    restore(world, draft)
    assert "5:00 pm" in group.say("/reminders")


def test_what_was_removed_stays_removed(world, group, back_up):
    group.say("hi", RAVI)
    for line in ("/naam Ravi = Chintu", "/naam Ravi = Bunty", "/g add sadi bhindi", "GB Ravi owes me 500"):
        group.say(line)
    group.say("/list packing add topi, towel")
    draft = back_up()
    for line in ("/naam del Chintu", "/g del sadi bhindi", "/hisaab del 1", "/list packing del topi"):
        group.say(line)
    restore(world, draft)
    assert group.say("/naam") == "Ravi Kumar: Bunty"
    assert "koi gaali nahi" in group.say("/g list") and "₹500" not in group.say("/hisaab")
    assert group.say("/list packing") == "packing list\n▫️ towel"
