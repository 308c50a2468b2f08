"""Private lines, which no list of words knows, stay out of all that GB says unasked."""

import pytest

from gb.quoting.old_lines import OldLines
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of

JOKE = "maine cooker mein chai bana di aur seeti ka wait kiya"
PRIVATE = {
    "Sameer ki report mein kya aaya": "Sameer ko HIV hai",
    "Pooja itni chup kyun rehti hai": "pichhle mahine uska baccha gir gaya tha",
    "Nikhil roz late kyun aata hai": "uska padosan ke saath affair chal raha hai",
}


def test_only_the_line_that_drew_laughter_comes_back(world, group):
    for question, answer in PRIVATE.items():
        world.now += 1200
        group.send(question, MEERA)
        group.send(answer, RAVI, to=group.last)
        group.send("oh, sach mein?", KABIR)
    world.now += 1200
    group.send(JOKE, RAVI)
    group.laugh()
    world.now += 365 * 86400
    with world.db.transaction():
        group.chat.configure(on_this_day=True, chip_in=10, posts=(False,) * 7)

    showing_the_joke = [
        text_of(world.wait(1)),
        *map(group.say, ("GB on this day", "/r", "/r Ravi", "/wrapped 2026", "/kisne")),
        text_of(group.press("Jawab")),
    ]
    others = [text_of(group.press(label)) for label in ("Ek aur", "Koi aur")]
    others += [group.say("GB Ravi ko roast kar")]
    others += [group.say(question, ASHA) for question in PRIVATE for _ in range(12)]

    assert all(JOKE in text for text in showing_the_joke)
    assert [line for line in PRIVATE.values() if line in " ".join(showing_the_joke + others)] == []


@pytest.mark.parametrize(
    ("text", "opening", "allowed"),
    [
        ("kal biryani ka plan hai yaar", "", True),
        ("biryani", "", True),
        ("Aaj biryani ka plan hai!", "", False),
        ("yaar Sameer ko HIV hai", "", False),
        ("Sameer ka biryani ka plan hai", "Sameer", True),
        ("Sameer ko HIV tha", "Sameer", False),
    ],
)
def test_an_imitation_is_no_real_line_and_has_no_word_of_one_occasion(world, group, text, opening, allowed):
    for line in ("Sameer ko HIV hai", "HIV? Sameer ko?", "haan, HIV"):
        group.send(line, RAVI)
    for _ in range(3):
        world.now += 3600
        group.send("aaj biryani ka plan hai", MEERA)
    assert OldLines(group.chat, world.engine).may_imitate(text, opening) == allowed
