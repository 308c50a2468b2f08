import json
from contextlib import nullcontext

import pytest

from gb.messages import Message, Person
from gb.store.chats import Chats
from gb.store.log import Log
from gb.store.words import Words
from tests.support.cli import Shell
from tests.support.exports import NOON, load, logged, said, telegram
from tests.support.group import ASHA, MEERA, RAVI

BOT = Person(777, "Our Bot")


def test_history_fills_counts_and_vocabulary_in_silence(world, group, other):
    other.say("hi")
    habit = [said("kya zorblu hai", who) for who in (ASHA, ASHA, RAVI, RAVI, MEERA)]
    forward = said("chutiya", RAVI, forwarded_from=None)
    load(world, telegram(said("chutiya"), forward, said("my familly is here"), *habit))
    assert group.counts("messages") == {"Asha": 4, "Ravi": 3, "Meera": 1}
    assert group.counts("gaalis") == {"Asha": 1}
    assert Words(group.chat).knows("zorblu") and not Words(other.chat).knows("zorblu")
    assert (
        world.db.value("SELECT typos FROM tallies JOIN messages ON key = message WHERE text LIKE 'my%'") == 1
    )
    assert group.counts("corrections") == {} and world.wait(1) == []


def test_replies_and_what_is_public(world):
    Chats(world.db).set_bot_id(BOT.id)
    export = telegram(
        said("chalo"),
        said("haan", RAVI, reply_to_message_id=9001),
        said("kahin aur", RAVI, reply_to_message_id=9001, reply_to_peer_id="channel5"),
        said("/yk pin 1234"),
        said("pin: 1234", BOT),
        said("shukriya", reply_to_message_id=9005),
        said("gb sun"),
        said("@adda_bot sun"),
    )
    load(world, export)
    assert logged(world, "user_id, kind, public, reply_to, reply_member") == [
        (1, "chat", 1, None, None),
        (2, "chat", 1, 1, 1),
        (2, "chat", 1, None, None),
        (1, "command", 0, None, None),
        (0, "bot", 0, None, None),
        (1, "chat", 0, 5, 3),
        (1, "chat", 0, None, None),
        (1, "chat", 0, None, None),
    ]
    assert logged(world, "text")[4] == ""


def test_gb_is_recognised_once_its_id_is_known(world):
    export = telegram(said("pin: 1234", BOT), said("shukriya", reply_to_message_id=9001))
    load(world, export)
    assert load(world, export, bot_id=BOT.id).added == 0
    assert logged(world, "user_id, kind, public, text") == [(0, "bot", 0, ""), (1, "chat", 0, "shukriya")]


def test_twice_and_longer_double_nothing_but_twins_are_two(world):
    twins = [said("haha"), said("haha")]
    assert load(world, telegram(*twins))[1:3] == (2, 0)
    assert load(world, telegram(*twins))[1:3] == (0, 2)
    longer = telegram(*twins, said("haha"), said("bas", RAVI, NOON + 5, reply_to_message_id=9002))
    assert load(world, longer)[1:3] == (2, 2)
    assert logged(world, "reply_to") == [None, None, None, 2]


def test_the_live_log_is_not_doubled_even_if_edited_erased_or_gbs(world, group):
    group.say("pehla")
    group.edit(group.last, "badla hua")
    group.say("raaz ki baat", RAVI)
    with world.db.transaction():
        Log(group.chat).blank([Log(group.chat).find(-100, group.last.id).key])
    answer = group.say("/help", MEERA)
    before = logged(world)
    later = [
        said("raaz ki baat", RAVI, NOON + 1),
        said("/help", MEERA, NOON + 1),
        said(answer, BOT, NOON + 1),
    ]
    export = telegram(said("purana", ASHA._replace(name="Didi"), NOON - 9), said("pehla"), *later)
    assert load(world, export, bot_id=BOT.id).added == 1
    assert logged(world) == [("Asha", "purana"), *before]


def test_live_messages_and_edits_that_arrive_after_the_import(world, group):
    reply = said("kya", RAVI, NOON + 1, reply_to_message_id=9001)
    load(world, telegram(said("chutiya"), said("chutiya"), said("galat", MEERA), reply))
    for _ in range(3):
        group.say("chutiya")
    world.handle(Message(-100, 50, MEERA, NOON, "sahi", edited=NOON + 9))
    assert logged(world, "text") == ["chutiya"] * 3 + ["sahi", "kya"]
    assert group.counts("gaalis") == {"Asha": 3}
    assert logged(world, "reply_to")[-1] == logged(world, "m.key")[0]


def test_an_imported_user_who_then_posts_is_one_person(world, group):
    load(world, telegram(said("hi", Person(7, "Asha"), NOON - 5)))
    group.say("ho", Person(7, "Asha R", "asha"))
    assert group.counts("messages") == {"Asha R": 2}


def test_whatsapp_exports_that_meet_within_a_minute(world):
    load(world, "13/5/24, 21:15 - Om: ek\n13/5/24, 21:15 - Om: do")
    load(world, "13/5/24, 21:15 - Om: do\n13/5/24, 21:15 - Om: teen")
    assert logged(world, "text") == ["ek", "do", "teen"]


def test_whatsapp_from_another_phone_with_seconds_and_other_names(world):
    load(world, "13/5/24, 21:15 - Om: ek\n13/5/24, 21:15 - Ravi: do\n13/5/24, 21:16 - Om: oops")
    other = "[13/5/24, 21:15:10] Om: ek\n[13/5/24, 21:15:40] Ravi Gym: do\n"
    assert load(world, other + "[13/5/24, 21:16:05] Om: \u200eThis message was deleted.").added == 0


def test_an_interrupted_import_resumes(world):
    def stop(done):
        if world.db.value("SELECT count(*) FROM messages"):
            raise KeyboardInterrupt

    export = telegram(*[said("haha", at=NOON + n // 7) for n in range(1000)])
    with pytest.raises(KeyboardInterrupt):
        load(world, export, progress=lambda label, total: nullcontext(stop))
    kept = len(logged(world))
    assert 0 < kept < 1000
    assert load(world, export)[1:3] == (1000 - kept, kept)


def test_the_commands(tmp_path):
    gb, path = Shell(tmp_path / "home"), tmp_path / "export"
    path.write_text(json.dumps(telegram(said("hi"), said("namaste", BOT))))
    assert (
        gb("import", path, env={"GB_TOKEN": "777:x"}) == "Chat -100: 2 messages imported, 0 already there.\n"
    )
    path.write_text("3/5/24, 21:15 - Didi: chal")
    assert "--date-order" in gb.fails("import", path, "--chat=-100")
    assert "Asia/Kolkata" in gb("import", path, "--chat=-100", "--date-order=mdy")
    assert "'Didi'" in gb.fails("merge", "--chat=-100", "Asha", "Om")
    assert gb("merge", "--chat=-100", "Didi", "Asha") == "Merged into 'Asha'.\n"
    assert gb.rows("stats", "--chat=-100", "--all", "--json")[0]["messages"] == {"Asha": 2}
