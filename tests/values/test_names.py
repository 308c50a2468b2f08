import pytest

from gb.core.message_context import MessageContext
from gb.messages import GB, Entity, Message, Person
from gb.store.members import Members
from tests.support.group import ASHA, RAVI

NAMES = (
    *("Siddharth Rao", "Meenakshi", "Neha", "Karan", "Manish", "Parth", "Sabina", "Priya", "Will", "Khushi"),
    *("Vikram", "Abhishek", "Rohit", "Rohan", "कविता", "Sunil Bhai", "Tanvi"),
)


def roster_for(group, text, entities=()):
    with group.world.db.transaction():
        for person in (GB, RAVI, *(Person(100 + at, name) for at, name in enumerate(NAMES))):
            Members(group.chat).meet(person)
    message = Message(group.id, 1, ASHA, 0, text, entities=entities)
    return MessageContext.of(
        group.world.services, group.chat, 0, Members(group.chat).meet(ASHA), message, 0, None
    ).roster


def test_the_names_in_a_sentence(group):
    group.say("hi")
    roster = roster_for(group, "")
    for text, wanted in {
        "ravi kumar aur Siddharth Rao's plan": ["Ravi Kumar", "Siddharth Rao"],
        "@ravi_k ya ravi_k ya raviko": ["Ravi Kumar"] * 3,
        "sid, Siddu, meenu, nehu aur vicky": ["Siddharth Rao"] * 2 + ["Meenakshi", "Neha", "Vikram"],
        "रवि ने kavita को बोला": ["Ravi Kumar", "कविता"],
        "kar de man par sab price party many suno tan bhai gb": [],
        "roh kahan hai": [],
        "will it rain? bahut khushi hui, abhi ke liye": [],
        "khushi aur karan kahan hain, will ko bolo, abhi ne kaha": ["Khushi", "Karan", "Will", "Abhishek"],
        "see https://example.com/neha": [],
    }.items():
        names = roster.names_in(text)
        assert [member.name for name in names for member in name.members] == wanted, text
        assert all(roster.named(text[name.start : name.end]) == name.members for name in names)


def test_a_name_picked_in_telegram_is_that_person(group):
    group.say("hi")
    roster = roster_for(group, "Big Boss ko bolo", (Entity(0, 8, "mention", person=RAVI),))
    [name] = roster.names_in("Big Boss ko bolo")
    assert (name.typed, name.members[0].user_id) == ("Big Boss", RAVI.id)


@pytest.mark.parametrize("word", ["kar", "man", "par", "sab"])
def test_an_everyday_word_is_nobody_in_a_command(group, word):
    group.say("hi")
    assert roster_for(group, "").named(word) == []
