from contextlib import contextmanager

import pytest

from gb.adapters.exports.importer import import_export
from gb.features.voices.queries import Voices
from gb.messages import AutoDelete, Message, Quoted
from gb.store import erasure
from gb.store.log import Log
from gb.store.search import term_hash
from gb.store.words import Words
from tests.support.group import ASHA, MEERA, RAVI, text_of


def settle(world):
    world.wait(1)
    while world.bot.busy:
        world.wait()


@pytest.fixture
def whatsapp(world, group, tmp_path_factory):
    @contextmanager
    def progress(label, total):
        yield lambda amount: None

    def load(*lines):
        path = tmp_path_factory.mktemp("export") / "chat.txt"
        path.write_text("\n".join(f"13/01/2026, 10:0{n} - {line}" for n, line in enumerate(lines)))
        options = {"chat_id": group.id, "default_zone": "UTC", "date_order": None, "progress": progress}
        return import_export(path, world.db, world.engine, **options).added

    return load


def spread(group):
    """One message of Ravi's, and every kind of copy of it."""
    group.say("zebra shit, I definately saw https://zebra.in", RAVI)
    original = group.last
    group.press("➕", MEERA)
    group.say("/r add", MEERA, to=original)
    for command in ("/r", "/r list", "/dhoond saw", "/stats words"):
        group.say(command, MEERA)
    group.say("/yk sighting", MEERA, to=original)
    group.say("/yd sighting", MEERA)
    group.say("sach mein?", MEERA, to=original)
    return original


def test_forgetme_needs_the_members_own_fresh_tap(world, group):
    group.say("shit", RAVI)
    group.say("/forgetme", RAVI)
    assert "tumhare liye nahi" in text_of(group.press("Haan"))
    world.wait(minutes=11)
    assert "purana" in text_of(group.press("Haan", RAVI))
    assert group.counts("gaalis") == {"Ravi Kumar": 1}


@pytest.mark.parametrize("at_a_time", [250, 1])
def test_forgetme_leaves_no_trace_even_across_a_restart(world, group, other, monkeypatch, at_a_time):
    monkeypatch.setattr(erasure, "_SLICE", at_a_time)
    other.say("giraffe shit", RAVI)
    original = spread(group)
    group.say("okapi okapi", RAVI)
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)
    world.restart()
    settle(world)
    group.edit(original, "zebra again")
    assert not any(map(world.on_disk, ("zebra", "definately", "okapi", term_hash("okpi"))))
    assert "Ravi Kumar" not in group.counts("messages") and not group.counts("gaalis")
    assert "kuch nahi mila" in group.say("/stats quotes")
    assert "sach mein" in group.say("/dhoond sach") and "giraffe" in other.say("/dhoond giraffe")
    group.say("wapas aa gaya", RAVI)
    assert group.counts("messages")["Ravi Kumar"] == 1


def test_neither_an_import_nor_a_merge_brings_a_member_back(world, group, whatsapp):
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)
    assert whatsapp("Ravi Kumar: zebra", "RK College: okapi", "Meera: hello") == 2
    group.say("/merge @ravi_k = RK College")
    settle(world)
    assert whatsapp("Ravi Kumar: zebra", "RK College: okapi", "Meera: hello") == 0
    assert not world.on_disk("zebra") and not world.on_disk("okapi")


def test_one_message_is_erased_by_its_sender(world, group):
    original = spread(group)
    assert "sirf admins" in group.say("/mita", MEERA, to=original)
    assert "mit gaya" in group.say("/mita", RAVI, to=original)
    settle(world)
    group.edit(original, "zebra again")
    assert not world.on_disk("zebra") and not world.on_disk("definately")
    assert group.counts("messages")["Ravi Kumar"] == 1
    assert not group.counts("gaalis") and not group.counts("corrections")


def test_old_text_expires_and_its_counts_stay(world, group, other, whatsapp):
    group.say("zebra shit", RAVI)
    other.say("giraffe")
    group.say("/yk wifi hunter2")
    group.say("/keep")
    assert "sirf admins" in text_of(group.press("30 din", RAVI))
    group.press("30 din")
    assert not group.chat.settings.keep_days
    group.press("Haan")
    world.wait(days=29)
    group.say("okapi")
    assert world.on_disk("zebra")
    world.wait(days=2)
    whatsapp("Meera: tapir shit")
    assert not world.on_disk("zebra") and not world.on_disk("tapir")
    assert world.on_disk("okapi") and world.on_disk("giraffe")
    assert group.counts("gaalis") == {"Ravi Kumar": 1, "Meera": 1}
    assert "hunter2" in group.say("/yd wifi")


def test_an_admin_erases_the_chat_and_gb_carries_on(world, group, other):
    other.say("giraffe")
    original = spread(group)
    group.say("/chup", MEERA)
    assert "sirf admins" in group.say("/erasechat", RAVI)
    group.say("/erasechat")
    assert "sirf admins" in text_of(group.press("Haan", RAVI))
    assert "mit gaya" in text_of(group.press("Haan"))
    settle(world)
    assert not any(map(world.on_disk, ("zebra", "definately", "sach mein", "Ravi Kumar")))
    group.edit(original, "zebra again")
    assert not world.on_disk("zebra")
    assert "/chup" in group.say("/g Meera") and "giraffe" in other.say("/dhoond giraffe")
    assert set(group.counts("messages")) == {"Asha"}


def test_privacy_says_how_long_text_is_kept(group):
    assert "hamesha" in group.say("/privacy")


def test_erasing_an_answer_keeps_the_note_that_it_showed(group):
    group.say("/yk wifi hunter2")
    group.say("/yd wifi")
    group.say("/mita", to=group.gb_last)
    assert "hunter2" in group.say("/yd wifi")


@pytest.mark.parametrize("command", ["/mita", "/forgetme"])
def test_a_reply_cannot_bring_erased_words_back(world, group, command):
    group.say("zebra crossing", RAVI)
    original = group.last
    group.say(command, RAVI, to=original)
    if command == "/forgetme":
        group.press("Haan", RAVI)
    for text in ("/r add", "/yk x", "GB yaad rakh x", "/remind kal 6 baje"):
        group.say(text, MEERA, to=original)
    assert not world.on_disk("zebra")


def reply_to(group, text, by, quoted):
    group.world.handle(
        Message(group.id, next(group.world.ids), by, int(group.world.now), text, reply_to=quoted)
    )
    return group.gb_last.text


@pytest.mark.parametrize(
    "logged_as",
    ["origin = NULL, id = NULL, imported = 'telegram'", "id = id + 1000"],
    ids=["import", "other bot"],
)
def test_a_message_with_no_known_id_is_erased_by_its_sender_time_and_text(world, group, logged_as):
    group.say("zebra crossing", RAVI)
    group.say("giraffe neck", RAVI)
    world.db.execute(f"UPDATE messages SET {logged_as}")
    quoted = Quoted(500, RAVI, "zebra crossing", int(world.now))
    assert "hai hi nahi" in reply_to(group, "/mita", RAVI, quoted._replace(text="okapi"))
    assert "sirf admins" in reply_to(group, "/mita", MEERA, quoted)
    assert "mit gaya" in reply_to(group, "/mita", RAVI, quoted)
    assert not world.on_disk("zebra") and world.on_disk("giraffe")


def test_a_reply_cannot_bring_back_an_erased_import(world, group):
    group.say("zebra crossing", RAVI)
    world.db.execute("UPDATE messages SET origin = NULL, id = NULL, imported = 'telegram'")
    quoted = Quoted(500, RAVI, "zebra crossing", int(world.now))
    reply_to(group, "/mita", RAVI, quoted)
    reply_to(group, "/r add", MEERA, quoted)
    assert not world.on_disk("zebra")


@pytest.mark.parametrize("by", [RAVI, ASHA])
def test_a_quotes_button_erases_for_its_author_or_an_admin(world, group, other, by):
    group.say("zebra crossing", RAVI)
    data = f"erase:sure:{Log(group.chat).find(group.id, group.last.id).key}"
    assert "ya admin" in text_of(group.press_data(data, MEERA))
    assert "purana" in text_of(other.press_data(data, by))
    assert world.on_disk("zebra")
    assert [reply.edits for reply in group.press_data(data, by, 77) if reply.text] == [77]
    assert not world.on_disk("zebra")


@pytest.mark.parametrize("way", ["edit", "keep", "bj"])
def test_no_hash_of_a_pin_stays_in_the_index(world, group, way):
    group.say("48213", RAVI)
    original = group.last
    assert world.on_disk(term_hash("48213"))
    if way == "edit":
        group.edit(original, "oops")
    elif way == "keep":
        group.chat.configure(keep_days=7)
    else:
        group.say("/yk pin", RAVI, to=original)
        group.say("/bj pin", RAVI)
    world.wait(days=8)
    settle(world)
    assert not world.on_disk(term_hash("48213"))


def test_text_that_expires_every_second_shares_its_sweeps(world, group):
    world.handle(AutoDelete(group.id, int(world.now), 1))
    statements = []
    world.db._connection.set_trace_callback(statements.append)
    for n in range(20):
        group.say(f"{48200 + n}", RAVI)
        world.wait(1)
    assert statements.count("INSERT OR REPLACE INTO facts VALUES ('sweep', -1)") == 1
    world.wait(minutes=2)
    settle(world)
    assert not world.on_disk(term_hash("48219"))


def test_an_auto_delete_timer_takes_only_the_text_sent_while_it_is_on(world, group):
    group.say("giraffe neck", RAVI)
    world.handle(AutoDelete(group.id, int(world.now), 86400))
    group.say("zebra shit", RAVI)
    assert "1 din" in group.say("/privacy")
    world.handle(AutoDelete(group.id, int(world.now), 0))
    group.say("okapi legs", RAVI)
    voices = Voices(group.chat)
    learned = voices.latest(0, 10)
    assert [said.text for said in learned] == ["giraffe neck", "okapi legs"]
    voice = voices.begin(0, learned[-1].key, {})
    world.wait(hours=23)
    assert world.on_disk("zebra")
    world.wait(hours=1)
    assert not world.on_disk("zebra") and world.on_disk("giraffe") and world.on_disk("okapi")
    assert group.counts("gaalis") == {"Ravi Kumar": 1} and voices.get(voice.key)
    assert "Auto-delete" not in group.say("/privacy")


def test_a_search_that_read_the_message_before_it_was_erased_does_not_repeat_it(world, group):
    group.say("zebra crossing", RAVI)
    key = Log(group.chat).find(group.id, group.last.id).key
    with world.db.transaction():
        world.bot.handle(Message(group.id, 900, MEERA, int(world.now), "/dhoond crossing"))
    [job] = world.bot.jobs.waiting()
    result = world.bot.jobs.work(job)
    with world.db.transaction():
        erasure.Erasure(group.chat).message(key)
    answer = text_of(world.apply(lambda: world.bot.jobs.finish(job, result)))
    assert answer and "zebra" not in answer


def test_a_word_stays_while_anyone_elses_lesson_holds_it(world, group):
    lessons = []
    for member in (RAVI, MEERA):
        group.say("/help", member)
        lessons.append((member, group.last))
        Words(group.chat).teach({"jugaadu": 2}, "text", Log(group.chat).find(group.id, group.last.id).key)
    for (member, lesson), known in zip(lessons, (True, False), strict=True):
        group.say("/mita", member, to=lesson)
        assert Words(group.chat).knows("jugaadu") == known
