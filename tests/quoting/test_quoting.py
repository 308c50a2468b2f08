"""The one rule for what GB repeats, through each feature that repeats anything."""

import pytest

from gb.messages import Entity, Link, Spoiler
from gb.quoting.rule import MASK
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned, text_of


def pictured(world, group):
    """Every word in the cloud, the top words and Ravi's card."""
    world.subprocesses.figures.clear()
    captions = [group.say(command) for command in ("/stats cloud", "/stats words", "/me Ravi", "/wrapped")]
    return f"{world.subprocesses.figures} {captions}"


def spoilt(group, text, hidden, by=RAVI):
    start = text.index(hidden)
    return group.send(text, by, entities=(Entity(start, start + len(hidden), "spoiler"),))


def in_the_open(replies):
    return "".join(str(part) for reply in replies for part in reply.parts if not isinstance(part, Spoiler))


@pytest.mark.parametrize(
    ("text", "word", "secret"),
    [
        ("wifi password tigerlily hai", "password", "tigerlily"),
        ("otp 482913 aaya hai", "otp", "482913"),
        ("mera card 4111 1111 1111 1111 hai", "card", "4111"),
        ("driver ka number 98765 43210", "driver", "43210"),
        ("paise ravi.k@okaxis pe bhej", "paise", "okaxis"),
        ("resume asha.k@example.com pe bhej", "resume", "example"),
        ("netflix: ravi.k / tigerlily", "netflix", "tigerlily"),
    ],
)
def test_a_search_masks_a_secret_and_confirms_no_guess(group, text, word, secret):
    group.say(text, RAVI)
    found = group.say(f"/dhoond {word}", MEERA)
    assert word in found and MASK in found and secret not in found
    assert "nahi mila" in group.say(f"/dhoond {secret}", MEERA)


def test_prices_dates_and_links_stay(group):
    text = "villa 18500 ka hai, 14/02/2027 se, https://stay.example/rooms/9876543210"
    group.say(text, RAVI)
    assert text in group.say("/dhoond villa")


@pytest.mark.parametrize("question", ["wifi ka password kya hai?", "GB wifi ka password kya hai?"])
def test_a_bare_answer_is_a_secret_too(world, group, question):
    group.say(question, MEERA)
    group.say("tigerlily", RAVI)
    group.say("tigerlily", RAVI)
    assert "nahi mila" in group.say("/dhoond tigerlily")
    assert "tigerlily" not in pictured(world, group)


def test_a_password_stays_masked_when_it_is_mentioned_again(world, group):
    group.say("netflix password tigerlily hai", RAVI)
    world.wait(days=1)
    group.say("tigerlily daala par atak gaya", MEERA)
    assert "tigerlily" not in group.say("/dhoond atak")


def test_a_login_does_not_hide_its_owners_name_elsewhere(group):
    group.say("netflix: meera.k / tigerlily", MEERA)
    group.say("meera kal aayegi", RAVI)
    assert "meera kal aayegi" in group.say("/dhoond aayegi")


def test_a_secret_that_a_note_once_held_is_shown_nowhere(world, group, other):
    for chat in (group, other):
        chat.say("tigerlily try kar kachori", RAVI)
        chat.say("tigerlily try kar kachori", RAVI)
    group.say("/yk wifi tigerlily")
    assert "tigerlily" not in group.say("/dhoond kachori")
    group.say("/bj wifi")
    world.wait(minutes=6)
    group.say("TigerLily tha na samosa", RAVI)
    shown = group.say("/dhoond kachori") + group.say("/dhoond samosa") + pictured(world, group)
    assert "kachori" in shown and "tigerlily" not in shown.lower()
    assert "tigerlily" in other.say("/dhoond kachori")


def test_a_forgotten_pin_is_not_found_and_leaves_no_digest(world, group):
    group.say("4821 daal ke dekh", RAVI)
    group.say("/yk locker 4821")
    group.say("/bj locker")
    world.wait(minutes=6)
    assert "4821" not in group.say("/dhoond daal")
    assert not world.db.value("SELECT count(*) FROM past_secrets")


def test_an_ordinary_note_masks_nothing(group):
    group.say("goa ka budget 15000 hai", RAVI)
    group.say("/yk trip goa")
    group.say("/yk budget 15000")
    assert "goa ka budget 15000 hai" in group.say("/dhoond budget")


def test_a_secret_is_not_corrected(group, other):
    assert not group.say("the wifi password is definately", RAVI)
    assert "definitely" in other.say("I will definately come", MEERA)


def test_a_spoiler_stays_a_spoiler(world, group):
    for _ in range(2):
        assert not spoilt(group, "finale mein I think he definately dies shit", "he definately dies shit")
    original = group.last
    assert group.counts("gaalis") == {"Ravi Kumar": 2}
    assert "nahi mila" in group.say("/dhoond dies") and "dies" not in pictured(world, group)
    group.say("/r add", MEERA, to=original)
    group.say("/yk ending", MEERA, to=original)
    for replies in (
        *map(group.send, ("/dhoond finale", "/r", "/r list", "/yd ending")),
        group.send("/broca", to=original),
        group.send("/remind 5 min baad", to=original),
        group.send("/reminders"),
        world.wait(minutes=5),
    ):
        assert "definately" in text_of(replies) and "definately" not in in_the_open(replies)


def test_a_member_who_used_chup_is_never_quoted_or_pinged(world, group):
    for _ in range(2):
        group.say("kachori khaane chalein", RAVI)
    original = group.last
    group.say("/r add", MEERA, to=original)
    group.say("/remind Ravi ko 5 min baad chai", MEERA)
    group.say("/remind 5 min baad", MEERA, to=original)
    group.say("/chup", RAVI)
    fired = world.wait(minutes=5)
    assert "chai" in text_of(fired) and mentioned(fired) == [MEERA.id]
    shown = [group.say(command) for command in ("/dhoond khaane", "/r", "/r list")]
    shown += [group.say(command, to=original) for command in ("/broca", "/yk x", "/yd x")]
    assert "kachori" not in f"{shown} {text_of(fired)} {pictured(world, group)}"
    group.say("/chup", RAVI)
    assert "kachori" in group.say("/dhoond khaane")


def test_chup_spelling_stops_only_corrections(group):
    group.say("/chup spelling", RAVI)
    assert not group.say("I will definately come", RAVI)
    assert "definately" in group.say("/dhoond come") and "/chup" not in group.say("/g Ravi")
    group.say("/chup spelling", RAVI)
    assert "receive" in group.say("did you recieve it", RAVI)


def test_a_quote_links_to_its_original_only_in_a_supergroup(world, group):
    world.listed = (-100, -1001234567890)
    world.restart()
    supergroup = world.group(-1001234567890)
    links = []
    for chat in (group, supergroup):
        chat.say("kachori khaane chalein", RAVI)
        original = chat.last
        links += [part.url for part in chat.send("/dhoond kachori")[0].parts if isinstance(part, Link)]
    assert links == [f"https://t.me/c/1234567890/{original.id}"]


@pytest.mark.parametrize("eraser", [RAVI, ASHA])
def test_its_author_or_an_admin_erases_a_quote_from_there(world, group, eraser):
    group.say("zebra crossing pe milte hain", RAVI)
    group.say("/dhoond crossing", MEERA)
    assert "ya admin" in text_of(group.press("🗑", KABIR))
    assert "mita doon?" in text_of(group.press("🗑", eraser))
    assert "zebra" in group.say("/dhoond crossing")
    group.press("Haan", eraser)
    assert not world.on_disk("zebra")


def test_the_password_in_the_help_page_does_not_hide_the_next_price(group):
    group.say("/help")
    group.say("Goa villa final, 4 raat ke 18000")
    assert "18000" in group.say("/dhoond villa")
