import pytest

from gb.features.memory.background_tagging import read_all
from tests.support.group import ASHA, MEERA, RAVI, text_of

HAPPY, SAD = "aaj bahut maza aaya", "bahut bura din tha"


@pytest.fixture
def talk(world, group, engine):
    def talk(text, times, members=(RAVI, MEERA), then_days=1):
        for number in range(times):
            group.say(text, members[number % len(members)])
        read_all(world.db, engine)
        world.now += then_days * 86400

    return talk


def test_only_a_stretch_that_stands_out_is_shown_with_its_topic(group, talk):
    assert "50+ messages chahiye" in group.say("/stats mood")
    for _ in range(3):
        talk(HAPPY, 50)
    assert "koi din alag nahi" in group.say("/stats mood")
    for at in range(25):
        talk(f"result ka din bahut bura tha {at}", 2, (RAVI, MEERA)[:: 1 if at % 2 else -1], then_days=0)
    assert "Roz se down, 5 Mar 2026: result" in group.say("/stats mood")


def test_what_one_member_wrote_alone_or_nearly_is_not_shown(group, talk):
    talk(SAD, 50, [ASHA])
    for _ in range(3):
        talk(HAPPY, 50)
    talk(SAD, 250, [ASHA], then_days=0)
    talk(SAD, 1, [RAVI])
    assert "koi din alag nahi" in group.say("/stats mood")


def test_a_members_mood_is_refused(group, talk):
    talk(HAPPY, 50)
    for replies in (group.send("/stats mood ravi"), group.press_data("stats:mood::1")):
        assert "poore group" in text_of(replies) and not any(reply.picture for reply in replies)


def test_wrapped_names_the_happiest_week_that_has_enough_messages(group, talk):
    talk(HAPPY, 10, then_days=7)
    assert "khush hafta" not in group.say("/wrapped")
    talk(SAD, 10, then_days=0)
    talk(HAPPY, 40, then_days=7)
    talk(SAD, 50)
    assert "Sabse khush hafta: 9 Mar 2026 se" in group.say("/wrapped")
