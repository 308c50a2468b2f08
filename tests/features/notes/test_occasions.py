import pytest

from tests.support.group import RAVI, mentioned, text_of


@pytest.fixture(autouse=True)
def no_statistics(group):
    group.say("hello")
    group.chat.configure(posts=(False,) * 7)


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("GB ravi ka birthday 12 march ko hai", "12 March 2026"),
        ("GB mera bday 5 may", "5 May 2026"),
        ("GB goa trip 20 jan ko hai yaad rakh", "20 January 2027"),
        ("/yk ravi birthday 12 march", "12 March 2026"),
        ("/yk ravi 25th birthday 12 march 2001", "12 March 2026"),
        ("/yk goa trip 20-25 march, 5 din ka", "20 March 2026"),
        ("/yk goa trip agle friday", "6 March 2026"),
        ("/yk meera bday 29 feb", "28 February 2027"),
    ],
)
def test_saving_says_the_day(group, said, day):
    answer = group.say(said)
    assert day in answer
    assert "wish karunga" in answer


@pytest.mark.parametrize(
    "note",
    [
        "dadaji death anniversary 3 march",
        "late papa ka birthday 3 march",
        "bijli bill 3 march",
        "goa trip ka advance 3 march",
        "ravi birthday gift 3 march",
        "passport birthday 3 march",
        "goa trip 1 din ka hai",
        "ravi birthday 31 feb",
    ],
)
def test_other_notes_get_no_wish(world, group, note):
    assert "wish" not in group.say(f"/yk {note}")
    assert not world.wait(days=1)


def test_a_birthday_is_wished_once_a_year_at_the_hour(world, group):
    group.say("hello", by=RAVI)
    group.say("/yk ravi birthday 3 march")
    group.say("/yk mera bday 3 march", by=RAVI)
    assert not world.wait(hours=21)
    wishes = world.wait(hours=1)
    assert text_of(wishes).count("Happy birthday") == 1
    assert mentioned(wishes)
    world.restart()
    assert not world.wait(hours=1)
    group.say("/chup", by=RAVI)
    late = world.wait(days=365, hours=11)
    assert "Happy birthday, Ravi" in text_of(late)
    assert not mentioned(late)


def test_a_trip_comes_once_and_counts_from_its_note(world, group):
    group.say("/yk goa trip agle friday")
    assert not world.wait(days=3)
    assert "goa trip" in text_of(world.wait(days=1))
    assert not world.wait(days=7)
    assert not world.wait(days=358)


def test_a_forgotten_note_gets_no_wish(world, group):
    group.say("/yk ravi birthday 3 march")
    group.say("/bj ravi")
    assert not world.wait(days=1)


def test_countdowns_and_what_comes_next(world, group):
    group.say("hello", by=RAVI)
    group.say("GB ravi ki mummy ka birthday 4 april ko hai")
    group.say("GB ravi ka birthday 12 march ko hai")
    group.say("/yk goa trip 7 march")
    assert "5 din baad" in group.say("GB goa me kitne din bache")
    answer = group.say("GB how long till ravi's bday")
    assert "10 din baad" in answer
    assert "April" not in answer
    assert "12 March" in group.say("GB agla birthday kiska hai").splitlines()[0]
    assert len(group.say("GB aage kya kya aa raha hai").splitlines()) == 3
    assert "🗓" not in group.say("GB manali me kitne din bache")
    assert "298 din baad" in group.say("GB 25 dec me kitne din bache")
    assert "goa" not in world.group(-200).say("GB aage kya kya aa raha hai")


def test_a_trip_keeps_its_last_day(group):
    assert "10 April" in group.say("GB goa trip 10 se 15 april ko hai")
    assert "10 se 15 april" in group.say("/yd goa trip")


def test_the_notes_are_read_for_wishes_once_a_day_though_an_import_empties_the_cache(world, group):
    group.say("GB mera birthday 5 May ko hai")
    world.wait(1)
    statements = []
    world.db.execute("SELECT 1").connection.set_trace_callback(statements.append)
    world.db.uncache()
    world.wait(1)
    assert statements and not [sql for sql in statements if "FROM notes" in sql and "retired IS NULL" in sql]
