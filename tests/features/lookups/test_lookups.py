import pytest

from gb.core.encyclopedia import Article
from tests.support.group import MEERA, RAVI


@pytest.fixture
def asked(world):
    """The terms that were sent to an encyclopedia which knows only Linux."""
    terms = []

    class Shelf:
        def article(self, term):
            terms.append(term)
            text = "Linux is a kernel by L. Torvalds. It is free. It is also big."
            return Article("Linux", text) if term == "linux" else None

    world.services.encyclopedia = Shelf()
    return terms


def test_wikipedia_gets_only_what_is_asked_about(group, asked):
    assert group.say("GB linux kya hai?").endswith("L. Torvalds. It is free.")
    group.say("/yk wifi hunter2", MEERA)
    for text in (
        "GB hunter2 kya hai",
        "GB what is Meera's salary",
        "GB tu kaun hai",
        "GB locker ka code kya hai",
        "GB time kya hai",
    ):
        group.say(text)
    assert asked == ["linux"]


def test_a_note_answers_first_but_not_the_follow_up(group, asked):
    group.say("/yk kubernetes Ravi ka naya shauk")
    assert "naya shauk" in group.say("GB kubernetes kya hai?")
    assert "Torvalds" in group.say("aur linux?", to=group.gb_last)
    assert asked == ["linux"]


def test_the_chat_answers_what_wikipedia_does_not_know(group, asked):
    group.say("Bruno mera naya kutta hai", RAVI)
    assert "naya kutta" in group.say("GB Bruno ka matlab kya hota hai?")
    assert asked == ["Bruno"]
