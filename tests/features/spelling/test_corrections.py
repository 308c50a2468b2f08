import pytest

from gb.messages import GB, Entity, Message, Person, Urgency
from gb.store.corrections import Corrections
from tests.support.group import MEERA, RAVI, text_of

TYPO = "I will definately come"


def test_one_reply_with_three_buttons_for_each_typo(group):
    group.say("/start")
    [reply] = group.send("I will definately recieve it")
    assert reply.text == "✏️ definately → definitely\nrecieve → receive"
    assert [[button.label[0] for button in row] for row in reply.buttons] == [["👍", "➕", "👎"]] * 2
    assert (reply.urgency, reply.reply_to) == (Urgency.REMARK, group.last.id)


def test_one_a_person_in_five_minutes(world, group, other):
    assert group.say(TYPO)
    world.wait(minutes=4)
    world.restart()
    assert not group.say("did you recieve it")
    assert group.say("did you recieve it", RAVI) and other.say(TYPO)
    world.wait(minutes=1)
    assert group.say("see you tommorow")
    assert group.counts("corrections") == {"Asha": 2, "Ravi Kumar": 1}


@pytest.mark.parametrize(
    "text",
    [
        "see https://x.in/definately and definately@x.in",
        "@definately #definately r/definately `definately` definately2",
        "hahahah loooool",
    ],
)
def test_what_is_not_prose_is_left_alone(group, text):
    assert not group.say(text)


def test_code_forwards_names_old_messages_and_edits_are_left_alone(world, group):
    assert not group.say("definately", entities=(Entity(0, 10, "code"),))
    assert not group.say(TYPO, forwarded=True)
    assert not group.say(TYPO, time=int(world.now) - 600)
    assert not group.edit(group.last, TYPO + "!")
    group.say("hi", Person(9, "Definately Singh"))
    assert not group.say(TYPO)


def test_chup_and_the_setting_turn_them_off(group):
    group.say("/chup", RAVI)
    assert not group.say(TYPO, RAVI)
    group.say("/settings")
    group.press("Corrections")
    assert not group.say(TYPO, MEERA)


def test_every_press_is_stored_and_the_last_is_the_vote(world, group):
    group.say(TYPO)
    world.restart()
    group.press("👍")
    group.press("👍", RAVI)
    assert text_of(group.press("👎")).endswith("👍1 ➕0 👎1")
    assert world.db.value("SELECT count(*) FROM presses") == 3


def test_plus_teaches_the_word_to_this_chat_only(group, other):
    group.say(TYPO)
    group.press("➕")
    assert not group.say(TYPO, RAVI)
    assert other.say(TYPO, RAVI)


@pytest.mark.parametrize(
    "data", ["vote:1:word", "vote:1:x", "vote:x", f"vote:{'9' * 30}:word", "vote", "", "x:y"]
)
def test_a_forged_press_is_answered_and_ignored(group, other, data):
    group.say(TYPO)
    [notice] = other.press_data(data)
    assert notice.press and "purana" in notice.text
    assert not Corrections(group.chat).votes(1)


def test_a_persons_word_is_corrected_once_unless_the_fix_was_upheld(world, group):
    assert group.say(TYPO)
    world.wait(days=2)
    assert not group.say(TYPO)
    assert group.say(TYPO, RAVI)
    group.press("👍", MEERA)
    assert group.say(TYPO)


def test_edits_shorten_a_correction_and_then_delete_it(group):
    [reply] = group.send("I will definately recieve it")
    typed, correction = group.last, group.gb_last
    assert reply.silent and not group.edit(typed, "I will Definately recieve it!")
    [shorter] = group.edit(typed, "I will definitely recieve it")
    assert (shorter.text, shorter.edits, len(shorter.buttons)) == ("✏️ recieve → receive", correction.id, 1)
    [gone] = group.edit(typed, "I will definitely receive it")
    assert gone.deletes == correction.id
    assert not group.edit(typed, "I will receive it")


def test_an_edit_overtakes_a_correction_that_waits_or_is_on_its_way(world, group):
    typed = Message(group.id, 500, RAVI, int(world.now), "I will definately recieve it")
    with world.db.transaction():
        [reply] = world.bot.handle(typed)
    assert not group.edit(typed, "I will definitely recieve it")
    assert world.bot.still_owed(reply).text == "✏️ recieve → receive"
    assert not group.edit(typed, "I will definitely receive it")
    assert world.bot.still_owed(reply) is None
    with world.db.transaction():
        [gone] = world.bot.sent(reply, Message(group.id, 501, GB, int(world.now), reply.text))
    assert gone.deletes == 501


@pytest.mark.parametrize(
    "text", ["new merch is out", "teri tou mazaal hai", "you are my gurl", "use a JWT here", "Zaid"]
)
def test_a_clipping_a_spelling_by_ear_an_acronym_or_a_name_is_left_alone(group, text):
    assert not group.say(text)


def test_a_typo_in_a_quarrel_is_left_alone(group):
    assert not group.say("shut up, you are a disgusting liar and I definately hate you")
    assert group.say("you will definately love it")
