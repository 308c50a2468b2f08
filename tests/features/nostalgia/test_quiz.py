import sqlite3

import pytest

from gb.store.database import MIGRATIONS
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of

JOKE = "maine cooker mein chai bana di aur seeti ka wait kiya"
PLAIN = "pineapple wala pizza duniya ki best cheez hai"


def say(group, text, by=RAVI, laugh=True):
    group.world.now += 4 * 3600
    group.say(text, by)
    said = group.last
    if laugh:
        for person in (ASHA, MEERA):
            group.say("hahaha 😂", person, to=said)
    return said


@pytest.fixture
def joke(group):
    group.say("hi", KABIR)
    return say(group, JOKE)


def test_a_round_has_one_guess_each_and_none_for_the_author(world, group, joke):
    [question] = group.send("/kisne")
    assert JOKE in question.text and "Ravi" not in question.text
    assert {b.label for row in question.buttons[:2] for b in row} == {"Asha", "Ravi Kumar", "Meera", "Kabir"}
    assert "chal raha" in group.say("/kisne")
    [private] = group.press("Ravi", RAVI)
    assert private.press and "point nahi" in private.text
    group.press("Ravi", MEERA)
    group.press("Asha", KABIR)
    assert "Ek hi guess" in text_of(group.press("Ravi", KABIR))
    assert "khaata nahi" in group.say("/kisne score")
    world.restart()
    truth = text_of(world.wait(minutes=3))
    assert f"Ravi Kumar, 2 Mar 2026\n{JOKE}\n\nSahi pakde: Meera\n" in truth
    assert truth.endswith("1. Meera: 1/1\n2. Kabir: 0/1")
    group.say("/mita", RAVI, to=joke)
    assert "Meera: 1/1" in group.say("/kisne score")
    assert "khaata nahi" in world.group(-200).say("/kisne score")


def test_only_lines_that_drew_laughter_are_asked_and_none_repeats_soon(world, group, joke):
    say(group, PLAIN, MEERA, laugh=False)
    assert JOKE in group.say("/kisne")
    group.press("Jawab")
    assert "pooch chuka" in text_of(group.press("Ek aur"))
    world.wait(days=31)
    assert JOKE in group.say("/kisne")


@pytest.mark.parametrize("laugh", [True, False])
def test_unfit_lines_are_never_asked(group, laugh):
    say(group, "Ravi the great ne aaj cooker mein chai banayi", laugh=laugh)
    say(group, "dadi hospital mein admit hain kal raat se", laugh=laugh)
    say(group, "wifi ka password tigerlily hai bhai log", laugh=laugh)
    say(group, PLAIN, laugh=laugh)
    say(group, PLAIN, KABIR, laugh=laugh)
    assert "/import" in group.say("/kisne")


@pytest.mark.parametrize("how", ["/mita", "/chup", "/forgetme", "edit"])
def test_withdrawing_the_line_ends_the_round(world, group, joke, how):
    group.say("/kisne")
    group.press("Ravi", MEERA)
    if how == "edit":
        group.edit(joke, "kuch nahi")
    elif (replies := group.send(how, RAVI, to=joke if how == "/mita" else None)) and how == "/forgetme":
        group.press(replies[0].buttons[0][0].label, RAVI)
    assert "khatam" in text_of(group.press("Jawab"))
    assert "cooker" not in text_of(world.wait(minutes=3)) + group.say("/kisne")
    assert "khaata nahi" in group.say("/kisne score")


def test_bad_input_changes_nothing(group, joke):
    assert "/dhoond" in group.say("/kisne bola tha goa")
    group.say("/kisne")
    for data in ("kisne", "kisne:1:z", "kisne:9:a", "asli:1:end"):
        assert all(reply.press for reply in group.press_data(data))
    assert "Vote hi nahi" in text_of(group.press("Jawab"))


def test_an_upgrade_keeps_the_guesses_of_asli():
    db = sqlite3.connect(":memory:")
    db.executescript(MIGRATIONS[0].read_text())
    db.executescript(
        "INSERT INTO asli_rounds (chat, fake) VALUES (1, 1); INSERT INTO asli_guesses VALUES (1, 5, 0)"
    )
    db.executescript(next(path for path in MIGRATIONS if "game_rounds" in path.name).read_text())
    assert db.execute("SELECT game, choice = answer FROM rounds, guesses").fetchall() == [("asli", 1)]
    db.close()


def test_wrapped_is_one_album_with_happy_quotes_and_topics(world, group, joke):
    for person in (ASHA, RAVI, MEERA):
        say(group, "is baar Goa chalte hain sab log", person, laugh=False)
        say(group, "dadi Mumbai ke hospital mein admit hain", person)
    world.wait(minutes=5)
    assert "Mumbai" in group.say("/topics")
    [reply] = group.send("/wrapped")
    assert len(reply.album) > 1 and "Bakbak Samrat" in reply.in_words and len(reply.text) < 1024
    assert JOKE in reply.text and "Goa" in reply.text and "Mumbai" not in reply.text
    group.say("/chup", RAVI)
    assert JOKE not in group.say("/wrapped")
    assert "/import" in group.say("/wrapped 2020")
