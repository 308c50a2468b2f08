import pytest

from gb.store.notes import Notes


def test_a_change_replaces_only_its_own_fact_and_can_be_undone(group):
    group.say('/yk "bank locker" 12, pin 4455')
    group.say("gb locker ka pin badal gaya, ab 7788 hai")
    assert Notes(group.chat).get("bank locker").value == "12, pin 7788"
    group.press("Undo")
    assert Notes(group.chat).get("bank locker").value == "12, pin 4455"


@pytest.mark.parametrize(
    "said",
    ["rent ab 9000 hai kya", "rent ab 9000 nahi hai", "rent ab 2 din late hai", "office ka rent ab 9000"],
)
def test_other_sentences_change_nothing(group, said):
    group.say('/yk "flat rent" 8000')
    group.say(f"gb {said}")
    assert Notes(group.chat).get("flat rent").value == "8000"


def test_a_later_fact_and_the_first_are_both_found(group):
    group.say('/yk "bank locker" 12, pin 4455')
    assert "4455" in group.say("gb locker ka pin kya hai")
    assert "12" in group.say("gb locker ka number kya hai")


def test_a_near_note_is_offered_without_its_value(group):
    group.say('/yk "projector ka remote" drawer 3')
    answer = group.say("gb projector ka password kya hai")
    assert "Yeh wala?" in answer
    assert "drawer" not in answer
