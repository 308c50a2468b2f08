import pytest

from gb.core.encyclopedia import Article
from gb.store.habits import ChatHabits
from tests.support.group import ASHA, KABIR, MEERA, RAVI

TYPO = "I will definately come"


@pytest.fixture(autouse=True)
def no_cooldown(group):
    group.say("hi")
    group.chat.configure(cooldown_minutes=0)


def test_a_thumbs_down_ends_that_suggestion_here(group, other):
    group.say(TYPO)
    group.press("👎", RAVI)
    assert not group.say(TYPO)
    assert group.say("did you recieve it") and other.say(TYPO)
    assert "koi shabd nahi" in group.say("/shabd")


def test_a_plus_can_be_taken_back(group):
    group.say(TYPO)
    group.press("➕")
    assert "definately" in group.say("/shabd")
    group.press("👍")
    assert group.say(TYPO)


def test_votes_move_the_threshold_and_the_edit_costs(group, other):
    other.say("hi")
    group.say("did you recieve it")
    group.press("👎")
    assert ChatHabits(group.chat).caution() > 0 == ChatHabits(other.chat).caution()
    assert ChatHabits(group.chat).edit_bias("decieve", "deceive") < 0
    group.press("👍")
    assert ChatHabits(group.chat).caution() < 0 < ChatHabits(group.chat).edit_bias("decieve", "deceive")
    assert "👍 1  ➕ 0  👎 0" in group.say("/stats corrections")


def test_a_word_that_several_keep_using_becomes_theirs(group, other):
    said = [bool(group.say(TYPO, person)) for person in (ASHA, RAVI, MEERA, ASHA, RAVI)]
    assert said == [True, True, True, False, False]
    assert not group.say(TYPO, KABIR)
    assert other.say(TYPO)
    assert "definately" in group.say("/words")
    assert "Bhool gaya" in group.say("/shabd del Definately", RAVI)
    assert group.say(TYPO, KABIR)


def test_one_persons_typo_never_does(group):
    assert [bool(group.say(TYPO)) for _ in range(20)] == [True] + [False] * 19
    assert "definately" not in group.say("/words")


def test_nor_does_one_that_the_group_called_a_typo(group):
    group.say(TYPO)
    group.press("👍", RAVI)
    assert all(group.say(TYPO, person) for person in (ASHA, RAVI, MEERA) * 3)


def test_secrets_and_forwards_teach_nothing(group):
    for person in (ASHA, RAVI, MEERA) * 3:
        group.say("/yk key zorblaxes", person)
        group.say("zorblaxes", person, to=group.gb_last)
        group.say("zorblaxes", person, forwarded=True)
    assert "zorblaxes" not in group.say("/shabd")


def test_a_forgotten_note_leaves_no_word_behind(world, group):
    group.say("password is zorblaxes")
    group.say("/yk wifi", to=group.last)
    group.say("/bj wifi")
    world.wait(minutes=6)
    assert not world.on_disk("zorblaxes")


def test_an_article_gives_fixes_and_context(world, group, other):
    class Shelf:
        def article(self, term, whole=False):
            return Article("Quindlewort", "The quindlewort grows in a rocky cove. " * 5)

    world.services.encyclopedia = Shelf()
    group.say("/new quindlewort")
    assert "→ quindlewort" in group.say("the quindlewrot grows here")
    assert "quindlewort" not in other.say("the quindlewrot grows here")
    assert ChatHabits(group.chat).pair_count("rocky", "cove") == 5
    assert ChatHabits(group.chat).pair_count("cove", "the") == 0


def test_one_apostrophe_fix_a_day_with_its_own_setting(world, group):
    assert not group.say("I cant come today")
    group.chat.configure(apostrophes=True)
    assert "can't" in group.say("I cant come today")
    group.press("👍")
    assert not group.say("I cant come today")
    assert group.say("I cant definately come") == "✏️ definately → definitely"
    world.wait(days=1)
    assert "can't" in group.say("I cant come today")
    group.say("/settings")
    group.press("Apostrophes")
    assert not group.say("I cant come today", RAVI)
