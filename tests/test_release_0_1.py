"""What release 0.1.0 stored opens whole. tests/fixtures/README.md says what the folder holds."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from gb.core.context import SORRY
from gb.features.voices import training
from gb.features.voices.queries import Voices
from tests.support.cli import Shell
from tests.support.group import ASHA, KABIR, MEERA, RAVI, World, mentioned, text_of
from tests.support.process import GBProcess
from tests.support.telegram import FakeTelegram

FIXTURE = Path(__file__).parent / "fixtures" / "release-0.1.0.zip"
#: Tuesday 3 March 2026, 11:03 in India: just after the last thing in it.
NOW = 1772515980


def opened(home, engine):
    world = World(home, engine)
    world.now, world.ids = NOW, count(1000)
    return world


@pytest.fixture(scope="module")
def worked_off(tmp_path_factory, engine):
    """The folder once its jobs are done, and what they said."""
    home = tmp_path_factory.mktemp("release")
    shutil.unpack_archive(FIXTURE, home)
    world = opened(home, engine)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "MINUTES", 0.01)
        failures = []
        patch.setattr("logging.Logger.exception", lambda _, *words: failures.append(words))
        replies = world.apply(list)
    assert not failures and not world.db.value("SELECT count(*) FROM jobs")
    world.db.close()
    return home, replies


@pytest.fixture
def world(tmp_path, engine):
    """As it was left, but with no job waiting."""
    shutil.unpack_archive(FIXTURE, tmp_path)
    with closing(sqlite3.connect(tmp_path / "gb.sqlite3")) as connection, connection:
        connection.execute("DELETE FROM jobs")
    world = opened(tmp_path, engine)
    yield world
    world.db.close()


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (214, "Ravi"),  # /a
        (215, "jugaadu"),  # /shabd
        (216, "namaste"),  # /roman
        (220, "samosa"),  # /dhoond
        (222, "Wikipedia"),  # GB what is Zorbling
        (223, "GB ki nakal, Ravi"),  # /mimic
        (224, "Kavi"),  # /duel
        (225, " "),  # /wernicke
        (226, "hasi wali lines chahiye"),  # /asli, in a chat where nobody laughed
        (227, "Drantpur"),  # /new
        (228, "ext"),  # /keep, awaiting the admin check
        (229, "“dhakkan” ab gaali hai. Purana hisaab: +1"),
        (230, "“tinda” ab gaali hai"),  # awaiting the admin check
        (233, " "),  # small talk
    ],
)
def test_each_waiting_request_is_answered(worked_off, asked, answer):
    said = text_of(reply for reply in worked_off[1] if reply.reply_to == asked)
    assert answer in said and SORRY not in said


def test_the_other_waiting_jobs_do_their_work(worked_off, engine):
    home, replies = worked_off
    # /stats, /me, /wrapped and the daily post.
    assert {reply.reply_to for reply in replies if reply.picture or reply.album} == {217, 218, 219, None}
    world = opened(home, engine)
    chat = world.group(-100).chat
    assert chat.settings.cooldown_minutes == 15 and Voices(chat).ready().key == 2
    world.db.close()


def test_waiting_replies_go_out(tmp_path):
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[-100, -200], now=NOW) as bot:
        shutil.unpack_archive(FIXTURE, bot.home)
        with closing(sqlite3.connect(bot.home / "gb.sqlite3")) as connection, connection:
            connection.execute("DELETE FROM jobs")
        bot.start()
        bot.until(lambda: not bot.rows("SELECT 1 FROM outbox"), "empty outbox")
    sent = {message.text: message for message in telegram.sent_to(-100) + telegram.sent_to(-200)}
    assert sent.keys() >= {"Ekdum mast. Na EMI, na Monday. Tum kaise ho?", "locker:\nokapi"}
    assert sent["Hafte ki tasveer"].picture.startswith(b"\x89PNG") and "Waise chai ho jaaye?" in sent
    marked = sent["Suno Ravi Kumar, dhyan se: a < b"].message
    assert len(marked["entities"]) == 3 and "set:menu" in str(marked["reply_markup"])
    assert {"editMessageText", "answerCallbackQuery"} <= {call.method for call in telegram.calls}
    assert "Traceback" not in bot.output


def test_notes_incidents_and_lists(world, group, other):
    assert "zebra 42" in group.say("/yd locker") and "okapi" in other.say("/yd locker")
    assert "Gali 4\nदूसरी मंज़िल" in group.say("/yd ghar ka pata")
    assert "Ravi ne chai mein namak daal diya" in group.say("/r")
    assert "sadi hui bhindi" in group.say("/g list") and "saala" in group.say("/a rules")
    assert group.counts("gaalis") == {"Ravi Kumar": 1}
    assert "👍2" in text_of(group.press_data("vote:1:right", ASHA))


def test_messages_are_found_and_hidden_ones_stay_hidden(world, group, other):
    assert "doosre group mein papita" in other.say("/dhoond papita")
    assert "doosre" not in group.say("/dhoond papita")
    assert "laya" not in group.say("/dhoond nariyal")
    shown = [part for reply in group.send("/dhoond film") for part in reply.parts]
    assert not any("maali" in str(part) for part in shown if type(part).__name__ != "Spoiler")
    assert world.db.value("SELECT count(*) FROM raw_messages WHERE instr(json, 'spoiler')") == 1
    assert "mana" in group.say("/mimic Kabir") and not group.say("I will definately come", KABIR)


def test_reminders_fire(world):
    assert "gamle" not in text_of(world.wait(hours=30))
    due = world.wait(hours=1)
    assert "gamle mein paani" in text_of(due) and mentioned(due) == [RAVI.id]
    for days in (5, 7):
        due = [reply for reply in world.wait(days=days) if "standup" in reply.text]
        assert mentioned(due) == [MEERA.id]


def test_settings(other):
    settings = other.chat.settings
    assert (settings.zone, settings.voice, settings.keep_days) == ("Europe/London", "kavi", 365)
    assert (settings.corrections, settings.apostrophes, settings.cooldown_minutes) == (False, False, 15)
    assert (settings.post_hour, settings.post_topic, settings.severity, settings.chip_in) == (21, 7, 1, 3)
    assert list(settings.posts) == [True, False, True, False, True, False, False]


def test_voices_speak(world, group, other):
    assert "GB ki nakal, Ravi Kumar" in group.say("/mimic ravi")
    assert "Abhi: kavi" in other.say("/voice")
    spoken = Shell(world.home)("voice", "say", "kavi", stdin="kal\n" * 5).lower()
    assert any(word in spoken for word in ("nadi", "pahad", "baadal", "jungle"))


def test_a_damaged_persona_gives_way_to_gbs_own_voice(world, other):
    style = world.home / "voices" / "added" / "kavi" / "style.npz"
    whole = style.read_bytes()
    style.write_bytes(whole[:5000])
    other.say("GB ek joke suna")
    assert other.say("GB ek joke suna") not in ("", SORRY)
    style.write_bytes(whole)
    assert "Abhi: kavi" in other.say("/voice")


def test_a_released_backup_restores(tmp_path):
    shutil.unpack_archive(FIXTURE, tmp_path / "old")
    gb = Shell(tmp_path / "home")
    gb("restore", tmp_path / "old" / "gb.sqlite3")
    assert "okapi" in gb("export", "--chat=-200")


def test_a_chat_keeps_its_apostrophes_and_has_its_gaalis_recounted(world, group):
    assert group.chat.settings.apostrophes
    with world.db.transaction():
        world.bot.tick()
    assert [job.name for job in world.bot.jobs.waiting()].count("recount") == 2
