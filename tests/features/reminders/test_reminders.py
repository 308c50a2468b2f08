import pytest

from gb.features.reminders import setting
from gb.features.reminders.queries import Reminders
from gb.messages import Presence
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned, text_of


def fired(world, **time):
    return [reply for reply in world.wait(**time) if reply.text.startswith("⏰")]


def count(group):
    return len(Reminders(group.chat).all())


def test_it_fires_once_in_its_topic_after_a_restart(world, group):
    said = group.say("GB kal shaam 6 baje chai yaad dilana", by=RAVI, topic=7)
    assert "kal, Tue 3 Mar, 6:00 pm yaad dila dunga: chai" in said
    world.restart()
    assert not fired(world, hours=29, minutes=59)
    (reply,) = fired(world, minutes=1)
    assert (reply.text, reply.topic, reply.reply_to) == ("⏰ Ravi Kumar, yaad hai na: chai", 7, group.last.id)
    assert mentioned([reply]) == [RAVI.id]
    assert not fired(world, days=2)


def test_a_repeat_fires_once_for_all_that_it_missed(world, group):
    group.say("/remind roz subah 9 baje dawai")
    (reply,) = fired(world, days=5)
    assert "late ho gaya. Time tha: Tue 3 Mar, 9:00 am" in reply.text
    assert not fired(world, hours=20)
    assert "late" not in fired(world, hours=1)[0].text
    group.press("band karo")
    assert not fired(world, days=3)


def test_times_count_from_the_message(world, group):
    group.say("/remind in 20 min oven", time=int(world.now) - 3600)
    assert "Time tha: aaj, Mon 2 Mar, 11:20 am" in text_of(fired(world))


def test_it_asks_until_it_knows(group):
    assert group.say("GB doodh lana yaad dilana") == "Kab yaad dilaun?"
    assert "6:00 pm" in group.say("kal shaam", to=group.gb_last)
    assert "Tue 3 Mar, 7:00 pm yaad dila dunga: doodh lana" in group.say("7 baje kar do", to=group.gb_last)


@pytest.mark.parametrize("answer", ["subah 9 baje", "16 march subah 9 baje"])
def test_days_before_an_event_are_kept_while_it_asks_for_the_hour(group, answer):
    assert group.say("GB 18 march ko exam hai 2 din pehle yaad dila dena") == "Kitne baje?"
    assert "16 Mar, 9:00 am" in group.say(answer, to=group.gb_last)


def test_a_clear_answer_replaces_an_unclear_new_time(group):
    group.say("GB friday shaam 6 baje yaad dilana ki match hai")
    assert "samajh nahi aaya" in group.say("GB match wala reminder teen chaar din baad kar do")
    assert "Sat 7 Mar, 6:00 pm" in group.say("saturday sham 6 bje", to=group.gb_last)


def test_other_talk_does_not_answer_the_question(group):
    group.say("GB doodh lana yaad dilana")
    for text in ("Ravi ka number 9876543210", "999999*2"):
        group.say(f"GB {text}")
    assert count(group) == 0
    assert "6:00 pm yaad dila dunga: doodh lana" in group.say("GB 6 baje theek rahega")


def test_two_times_are_asked_about_and_the_repeat_is_kept(group):
    assert "ek hi time" in group.say("GB har roz subah 6 baje aur shaam 6 baje dawai yaad dilana")
    assert count(group) == 0
    said = group.say("subah 6 baje", to=group.gb_last)
    assert "roz (agla: kal, Tue 3 Mar, 6:00 am) yaad dila dunga: dawai" in said


def test_a_doubtful_day_is_asked_and_the_hour_is_kept(group):
    assert "kis din" in group.say("GB remind me at 5pm on diwali")
    assert "Sun 8 Nov, 5:00 pm" in group.say("8 nov", to=group.gb_last)


def test_a_doubtful_person_is_asked_about(group):
    group.say("hello", by=RAVI)
    group.say("hello", by=MEERA)
    assert "Inmein se kaun?" in group.say("GB Ravi ya Meera ko 5 baje yaad dilana meeting")
    assert "“Zoya” kaun?" in group.say("GB Zoya ko 5 baje yaad dilana meeting")
    assert "“Zoya” kaun?" in group.say("GB Zoya ko kal 9 baje leave apply krna yaad dila")
    assert "“Zoya” kaun?" in group.say("GB Ravi aur Zoya ko 5 baje yaad dilana meeting")
    assert count(group) == 0


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("GB Ravi aur Meera ko 5 baje checkin yaad dilana", [RAVI, MEERA]),
        ("GB Ravi or Meera ko 5 baje checkin yaad dilana", [RAVI, MEERA]),
        ("GB remind Meera n Ravi at 5pm to checkin", [RAVI, MEERA]),
        ("GB remind me and Ravi at 5pm to checkin", [ASHA, RAVI]),
        ("GB Ravi, Kabir aur Meera ko 5 baje checkin yaad dilana", [RAVI, MEERA]),
        ("GB sabko 5 baje checkin yaad dilana", [ASHA, RAVI, MEERA]),
        ("GB hum sab ko 5 baje checkin yaad dilana", [ASHA, RAVI, MEERA]),
        ("GB remind everyone at 5pm to checkin", [ASHA, RAVI, MEERA]),
    ],
)
def test_several_people_share_one_reminder(world, group, text, people):
    for person in (RAVI, MEERA):
        group.say("hello", by=person)
    group.say("/chup", by=KABIR)
    assert "yaad dila dunga: checkin" in group.say(text)
    (reply,) = fired(world, hours=5)
    assert sorted(mentioned([reply])) == [person.id for person in people]


def test_everyone_is_those_in_the_group_and_each_may_leave(world, group):
    group.say("hello", by=KABIR)
    world.handle(Presence(group.id, (KABIR,), present=False))
    for person in (RAVI, MEERA):
        group.say("hello", by=person)
    group.say("/remind sabko 5pm checkin")
    assert "apne liye" in text_of(group.press("Cancel", by=RAVI))
    group.say("/forgetme", by=MEERA)
    group.press("Haan", by=MEERA)
    assert mentioned(fired(world, hours=5)) == [ASHA.id]


@pytest.mark.parametrize(
    ("first", "then", "now"),
    [
        ("kal subah 6 baje", "7 baje kar do", "Tue 3 Mar, 7:00 am"),
        ("aaj 6pm", "nahi kal", "Tue 3 Mar, 6:00 pm"),
        ("aaj 6pm", "6 ki jagah 8 baje", "Mon 2 Mar, 8:00 pm"),
        ("aaj 6pm", "aadha ghanta aage kar do", "Mon 2 Mar, 6:30 pm"),
        ("har somvar 9am", "make it 10", "har Mon (agla: Mon 9 Mar, 10:00 am)"),
    ],
)
@pytest.mark.parametrize("replying", [False, True])
def test_a_follow_up_changes_only_what_it_names(group, first, then, now, replying):
    group.say(f"/remind {first} gym")
    said = group.say(then, to=group.gb_last) if replying else group.say(f"GB {then}")
    assert f"{now} yaad dila dunga: gym" in said
    assert count(group) == 1


def test_a_follow_up_is_for_its_people_or_an_admin(group):
    group.say("/remind 5pm chai", by=RAVI)
    confirmation = group.gb_last
    for text in ("7 baje kar do", "cancel"):
        assert "sirf admins" in group.say(text, by=MEERA, to=confirmation)
    assert "7:00 pm" in group.say("7 baje kar do", to=confirmation)
    assert "hata doon" in group.say("cancel", by=RAVI, to=group.gb_last)
    group.press("Haan", RAVI)
    assert count(group) == 0


def test_snoozing(world, group):
    group.say("/remind 5pm zanzibar", by=RAVI)
    fired(world, hours=5)
    assert "tumhare liye nahi" in text_of(group.press("💤 10", by=MEERA))
    assert "5:10 pm" in text_of(group.press("💤 10", by=RAVI))
    group.press("💤 10", by=RAVI)
    assert text_of(fired(world, minutes=10)) == "⏰ Ravi Kumar, yaad hai na: zanzibar"
    assert "5:30 pm" in group.say("20 min baad", by=RAVI, to=group.gb_last)
    assert len(fired(world, minutes=20)) == 1
    world.wait(days=1)
    group.press("💤 10", by=RAVI)
    assert count(group) == 0


def test_snoozing_a_repeat_keeps_its_times(world, group):
    group.say("/remind roz 5pm dawai")
    fired(world, hours=5)
    group.press("💤 1 ghanta")
    assert [len(fired(world, hours=hours)) for hours in (1, 22, 1)] == [1, 0, 1]


def test_moving_a_reminder_adds_none(group):
    group.say("/remind 5pm chai")
    group.say("/remind 6pm gym")
    said = group.say("GB chai wala reminder 7 baje kar do")
    assert "7:00 pm yaad dila dunga: chai" in said
    assert "8:00 pm yaad dila dunga: gym" in group.say("GB 6 baje wala reminder 8 baje kar do")
    assert count(group) == 2


def test_quick_buttons_are_the_askers_for_an_hour(world, group):
    group.say("/remind standup", by=RAVI)
    assert "tumhare liye nahi" in text_of(group.press("kal subah 9", by=MEERA))
    assert "Tue 3 Mar, 9:00 am" in text_of(group.press("kal subah 9", by=RAVI))
    group.say("/remind chai")
    world.wait(minutes=61)
    assert "purana" in text_of(group.press("10 min"))
    assert count(group) == 1


@pytest.mark.parametrize("quoting", [False, True])
@pytest.mark.parametrize("command", ["/mita", "/forgetme", "/erasechat"])
def test_erasing_leaves_no_copy(world, group, command, quoting):
    group.say("zanzibar tickets" if quoting else "/remind roz 5pm zanzibar tickets")
    secret = group.last
    if quoting:
        group.say("/remind roz 5pm", by=RAVI, to=secret)
    group.say("/reminders", by=MEERA)
    assert "zanzibar tickets" in text_of(fired(world, hours=5))
    group.say(command, to=secret if command == "/mita" else None)
    if command != "/mita":
        group.press("Haan")
    assert not fired(world, days=1) + fired(world, days=1)
    assert not world.on_disk("zanzibar tickets")


def test_limits(group, monkeypatch):
    monkeypatch.setattr(setting, "MAX_PER_MEMBER", 2)
    monkeypatch.setattr(setting, "MAX_PER_CHAT", 3)
    assert "500 akshar" in group.say("/remind 5pm " + "lamba " * 600)
    assert "Tumhare 2" in [group.say("/remind 5pm chai") for _ in range(3)][-1]
    assert "Is chat mein 3" in [group.say("/remind 5pm chai", by=RAVI) for _ in range(2)][-1]
    assert count(group) == 3


@pytest.mark.parametrize("data", ["remind", "remind:del:x", "remind:flip:9", "remind:at:1:kal"])
def test_forged_buttons_change_nothing(group, data):
    group.say("/remind 5pm chai")
    assert [bool(reply.press) for reply in group.press_data(data)] == [True]
    assert count(group) == 1


def test_a_live_reminder_is_named_by_its_subject(group):
    group.say("/remind roz subah 6 baje yoga")
    group.say("GB kal subah 7 baje utha dena")
    assert "7:00 am" in group.say("GB yoga wala reminder 7 baje kar de")
    assert "Yeh hata doon?" in group.say("GB yoga wala reminder cancel kar")
    assert "Yeh hata doon?" not in group.say("GB pizza wala cancel kar")


@pytest.mark.parametrize("who", ["everyone except me", "mere alawa sabko", "Asha ko chhod ke sabko"])
def test_everyone_but_one(world, group, who):
    for member in (RAVI, MEERA):
        group.say("hello", by=member)
    assert group.say(f"/remind {who} 5pm tickets", by=ASHA).endswith("dunga: tickets")
    assert sorted(mentioned(fired(world, hours=5))) == sorted([RAVI.id, MEERA.id])


def test_kal_subah_after_midnight_asks_which(world, group):
    world.wait(hours=13)
    assert "kis din" in group.say("/remind kal subah 7 baje chai")
    assert "Tue 3 Mar, 7:00 am" in group.say("aaj", to=group.gb_last)
