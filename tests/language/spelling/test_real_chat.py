"""What real groups type on purpose, and their real slips."""

import pytest

from gb.language.habits import Habits
from tests.support.group import MEERA, RAVI

MEANT = """thenks for the notes|good night bois|guyz plan is on|Welcomee to the gang|my elective is iot
maths ke pyqs bhej do|which algo did you use|main sochra hu|charger nahi milra yaar|movie abhi chalri hai
no problm at all|stop txting me|Srry was asleep|shaadi kabki hai|bhai mko bhi batao|got it from dmart
she couldn`t come"""


@pytest.mark.parametrize("text", MEANT.replace("\n", "|").split("|"))
def test_what_is_meant_is_left_alone(engine, text):
    assert not engine.analyse(text).corrections


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("Offcourse I will come", "Of course I will come"),
        ("kaam khatqm ho gaya", "kaam khatam ho gaya"),
        ("photo behj de", "photo bhej de"),
        ("wo vedio bhej de yaar", "wo video bhej de yaar"),
        ("my freind's house", "my friend's house"),
    ],
)
def test_a_slip_is_fixed(engine, text, fixed):
    (found,) = engine.analyse(text).corrections
    assert text[: found.start] + found.fix + text[found.end :] == fixed


def test_a_word_that_the_chat_has_typed_before_is_doubted_less(engine):
    class Typed(Habits):
        def typed_before(self, word):
            return 1

    (fresh,), (again,) = (
        engine.analyse("I will recieve it", habits=h, eager=True).corrections for h in (Habits(), Typed())
    )
    assert again.margin < fresh.margin - 1


def test_uncorrected_history_counts(group, other):
    group.say("hi")
    group.chat.configure(corrections=False)
    for _ in range(3):
        group.say("wo vedio bhej de yaar", RAVI)
    group.chat.configure(corrections=True)
    assert not group.say("wo vedio bhej de yaar", MEERA)
    assert "video" in other.say("wo vedio bhej de yaar", MEERA)
