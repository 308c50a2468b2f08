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


@pytest.mark.parametrize(
    ("first", "then", "name", "value"),
    [
        ("mera bday 14 march ko hai", "sorry mera bday 15 march h 14 nahi", "Asha ka bday", "15 march"),
        (
            "remember my birthday is 21st july 2000",
            "my birthday is 22 july, not 21",
            "Asha's birthday",
            "22 july 2000",
        ),
        ("goa trip 20 dec ko fix hai, noted?", "goa trip postpone ho gyi 27 dec pe", "goa trip", "27 dec"),
        (
            "didi ki shaadi 18 jan, countdown laga",
            "didi ki shaadi 18 nahi 19 ko hai",
            "didi ki shaadi",
            "19 jan",
        ),
        ("meri behen ka bday 2 may ko hai", "behen ka bday ab 3 may hai", "Asha ki behen ka bday", "3 may"),
        (
            "yaad rakh Asha Infosys me kaam karti hai",
            "Asha ab Infosys me nahi, Zomato me job karti hai",
            "Asha kaam",
            "Asha Zomato me kaam karti hai",
        ),
    ],
)
def test_a_correction_mends_the_note_and_makes_no_other(group, first, then, name, value):
    group.say(f"gb {first}")
    group.say(f"gb {then}")
    assert [(note.name, note.value) for note in Notes(group.chat).all()] == [(name, value)]


def test_a_member_is_told_the_names_of_their_own_notes(group):
    group.say('/yk "Asha ka pin" 4455')
    group.say("/yk wifi hunter2")
    assert group.say("gb mere baare me kya kya pata hai") == "Yeh yaad hai: Asha ka pin"


def test_a_note_keeps_its_second_clause(group):
    group.say("GB likh le flat ka deposit 50000 hai, owner march me wapas karega")
    assert "owner march me wapas karega" in group.say("GB flat ka deposit kitna hai")
