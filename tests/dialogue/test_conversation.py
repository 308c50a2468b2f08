from itertools import pairwise

import pytest

from gb.messages import Person, Reaction, Urgency
from tests.support.group import ASHA, MEERA, RAVI, mentioned, text_of

PROMPT, ANSWER = "paratha party ka alag hi maza hai", "Kabir ke ghar toh aur bhi, uski mummy best banati hain"


@pytest.fixture
def history(world, group):
    for filler in ("kal match dekha", "office se nikal gaya", "baarish bahut tez hai"):
        group.say(filler, MEERA)
    group.say(PROMPT, RAVI)
    group.say(ANSWER, MEERA, to=group.last)
    group.laugh()
    world.wait(hours=1)


def test_gb_keeps_quiet_unless_addressed(world, group):
    assert not group.say("16 GB RAM") and not group.say("GB ne galat bola") and not group.say("hello")
    assert not group.say("GB hello", forwarded=True) and not group.edit(group.last, "GB hi")
    assert not group.say("GB hello", time=int(world.now) - 3600)
    group.say("GB word cloud dikha")
    assert not group.say("lol", to=group.gb_last)
    group.say("/stats")
    assert not group.say("lol", to=group.gb_last)
    assert group.say("@gb_bot hello") and group.say("kaisa hai tu", to=group.gb_last)


def test_a_private_chat_needs_no_name(world):
    private = world.group(ASHA.id)
    private.say(f"/start {world.bot.access.code}")
    assert "wifi" in private.say("yaad rakh wifi hunter2")


def test_notes_in_plain_language(world, group, other):
    group.say("GB yaad rakh wifi ka password hunter2 hai")
    group.say("/yk netflix zebra9")
    for question in (
        "wifi password bhool gaya",
        "I forgot the wifi password",
        "wifi password kya tha?",
        "what's the wifi pasword",
        "wifi ka password yaad dila",
    ):
        assert group.say(f"GB {question}", RAVI).endswith("\nhunter2")
    assert "zebra9" in group.say("GB netflix ka password bata")
    assert "zebra9" not in group.say("GB netflix pe aaj raat kaunsi picture dekhein?")
    assert "hunter2" not in other.say("GB wifi password kya tha?") + group.say("GB gmail ka password kya hai")
    assert "bhool jaaun?" in group.say("GB wifi password bhool ja")
    assert "hunter2" in group.say("/yd wifi ka password")
    group.press("Haan")
    world.wait(minutes=6)
    assert not world.on_disk("hunter2")


def test_mine_is_the_speakers(group):
    group.say("GB yaad rakh mera birthday 5 May hai", RAVI)
    group.say("GB remember my birthday is 9 June", MEERA)
    assert "5 May" in group.say("GB mera birthday kab hai", RAVI)
    assert "9 June" in group.say("GB Meera ka birthday kab hai", RAVI)
    assert "Kaun sa" in group.say("GB birthday kab hai")
    assert "9 June" in text_of(group.press("Meera"))
    assert "May" not in group.say("GB Ravi ki mummy ka birthday kab hai")
    group.say("GB yaad rakh mera birthday 1 Jan hai", Person(9, "Ravi Rao"))
    assert "5 May" in group.say("/yd Ravi ka birthday")


def test_facts_about_a_person_do_not_overwrite_each_other(group):
    group.say("hi", RAVI)
    group.say("GB remember Ravi is allergic to nuts")
    group.say("GB remember Ravi is vegetarian")
    assert "allergic to nuts" in group.say("GB what is Ravi allergic to?")


def test_a_reply_can_be_remembered(group):
    group.say("platform 4 pe milna", RAVI)
    source = group.last
    group.say("GB yaad rakh plan", to=source)
    group.say("GB yaad rakh wifi password hunter2", to=source)
    assert group.say("/yd wifi password").endswith("hunter2")
    assert "platform 4" in group.say("/yd plan")


def test_requests_call_the_commands(world, group):
    group.say("shit", RAVI)
    assert mentioned(group.send("GB is hafte sabse zyada gaali kisne di?")) == [RAVI.id]
    assert mentioned(group.send("GB Ravi ko gaali de")) == [RAVI.id]
    assert mentioned(group.send("GB रवि को गाली दो")) == [RAVI.id]
    group.say("GB Ravi ke stats dikha")
    assert world.subprocesses.figures[-1].title == "Ravi Kumar"
    group.say("GB mujhe correct mat kar", RAVI)
    assert "/chup" in group.say("GB Ravi ko gaali de")
    group.say("GB kal shaam 6 baje chai yaad dilana")
    assert "chai" in group.say("/reminders")


def test_puzzlement_does_not_repeat(group):
    said = [group.say(f"GB zxqv wplk{letter}") for letter in "bcdfghjklmnpqrstvwxz"]
    assert all(said) and len(set(said[:10])) == 10 and all(a != b for a, b in pairwise(said))


def test_history_answers_until_it_is_voted_down(world, group, other, history):
    assert ANSWER not in other.say(f"GB {PROMPT}")
    assert group.say(f"GB {PROMPT}") == ANSWER
    group.press("👎", RAVI)
    world.handle(Reaction(group.id, group.gb_last.id, MEERA, ("💩",)))
    for _ in range(31):
        group.say("GB zxqv")
    assert ANSWER not in group.say(f"GB {PROMPT}")


def test_a_thumb_in_reply_is_a_vote_and_gets_no_answer(world, group):
    group.say("GB hello")
    assert not group.say("👎🏽", to=group.gb_last)
    assert world.db.column("SELECT value FROM talk_votes") == [-1]


def test_chipping_in_is_off_by_default_and_capped(world, group, history):
    def remarks():
        world.now += 1900
        return [reply for _ in range(12) for reply in group.send(PROMPT, RAVI)]

    assert not remarks()
    group.chat.configure(chip_in=1)
    [remark] = remarks() + remarks() + remarks()
    assert (remark.text, remark.urgency) == (ANSWER, Urgency.REMARK)


def test_the_therapist_follows_replies_and_drops_the_act(world, group):
    assert "your" in group.say("/therapist my zebra hates me").lower()
    assert group.send("I am tired", to=group.gb_last)[0].source == "therapist"
    session = group.gb_last
    assert "wifi" in group.say("GB yaad rakh wifi hunter2", to=session)
    assert "14416" in group.say("i want to kill myself", to=group.gb_last)
    assert "14416" in group.say("I am tired", to=group.gb_last)
    assert "14416" in group.say("GB mujhe marna hai", RAVI)
