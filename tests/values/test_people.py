"""The table of phrases for the reader of people. Asha is speaking."""

import pytest

from gb.store.members import Members
from gb.values.people import Roster
from tests.support.group import ASHA, KABIR, MEERA, RAVI

ALL = "Asha Ravi Meera Kabir"
PHRASES = {
    "Ravi": "Ravi",
    "raviko": "Ravi",
    "@ravi_k": "Ravi",
    "रवि और मीरा को": "Ravi Meera",
    "Ravi, Meera n Kabir": "Ravi Meera Kabir",
    "maine": "Asha",
    "me and Ravi": "Asha Ravi",
    "Ravi aur main": "Asha Ravi",
    "Ravi aur Meera me": "Ravi Meera",
    "mere aur Kabir ke beech": "Asha Kabir",
    "Ravi main aur Meera": "Asha Ravi Meera",
    "except Ravi ko chhod ke sab": "Asha Meera Kabir",
    "sabse": ALL,
    "sabke khate me": ALL,
    "sabko": ALL,
    "hum sab": ALL,
    "the whole group": ALL,
    "hum charo": ALL,
    "4 logo me": ALL,
    "Ravi ke bina sabko": "Asha Meera Kabir",
    "Ravi ke alawa sab": "Asha Meera Kabir",
    "Ravi aur Meera ko chhod ke sab": "Asha Kabir",
    "sab, Kabir ko chhod ke": "Asha Ravi Meera",
    "mere siwa sabko": "Ravi Meera Kabir",
    "everyone other than Ravi": "Asha Meera Kabir",
    "all except me and Kabir": "Ravi Meera",
    "everyone but Meera": "Asha Ravi Kabir",
    "रवि के अलावा सबको": "Asha Meera Kabir",
}


@pytest.fixture
def roster(world, group):
    for person in (ASHA, RAVI, MEERA, KABIR):
        group.say("hello", person)
    return Roster(group.chat, world.engine, Members(group.chat).by_user_id(ASHA.id))


def names(roster, people):
    members = Members(roster.chat).all()
    chosen = [
        m for m in members if (people.everyone or m.key in people.named) and m.key not in people.without
    ]
    return " ".join(member.name.split()[0] for member in chosen)


@pytest.mark.parametrize(("phrase", "meant"), PHRASES.items())
def test_a_phrase(roster, phrase, meant):
    people = roster.read(phrase)
    assert (names(roster, people), people.unclear) == (meant, ())


@pytest.mark.parametrize(
    ("sentence", "phrase", "meant"),
    [
        ("Ravi aaya tha, usne diye", "usne", "Ravi"),
        ("Kabir ke saath gaya, hum dono me baant", "hum dono", "Asha Kabir"),
        ("Ravi aur Meera aaye, un dono ko", "unko", "Ravi Meera"),
        ("Ravi aur Meera ke saath, teeno me", "teeno", "Asha Ravi Meera"),
    ],
)
def test_a_pronoun_means_those_in_the_sentence(roster, sentence, phrase, meant):
    assert names(roster, roster.read(phrase, roster.names_in(sentence))) == meant


@pytest.mark.parametrize(("phrase", "unclear"), [("Ravi aur Zorblu", "zorblu"), ("usne", "usne")])
def test_what_names_nobody_is_kept_to_be_asked_about(roster, phrase, unclear):
    assert [word.lower() for word in roster.read(phrase).unclear] == [unclear]


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("Ravi ke bina sabko tag kar", "Asha Meera Kabir"),
        ("tag everyone except Meera please", "Asha Ravi Kabir"),
        ("is hafte me mere stats dikha", "Asha"),
        ("roast me", "Asha"),
        ("march me sabse zyada kaun bola", ""),
    ],
)
def test_people_are_picked_out_of_a_sentence(roster, sentence, meant):
    assert names(roster, roster.find(sentence, roster.names_in(sentence))) == meant
