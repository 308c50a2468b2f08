import pytest

from gb.chatter.distress import kind_words
from tests.support.group import MEERA, RAVI, mentioned


@pytest.mark.parametrize(
    "text",
    [
        "ab mai Infosys me nahi, Zomato me kaam karti hu",
        "bread aur ande dono aa gaye",
        "i was born on 21st july 2000",
        "papa kal aa rahe",
        "my mom is a teacher",
        "my sister got married last year",
        "location pin bhej du kya",
        "2 goli le li subah",
        "kal 9 baje yaad dilana take 3 pills",
    ],
)
def test_everyday_lines_get_no_care(group, text):
    assert all(reply.source != "care" for reply in group.send(f"gb {text}"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bank wala call pe otp maang raha h de du kya", ("Nahi", "OTP")),
        ("a caller is asking for my upi pin, should i share it", ("Nahi", "PIN")),
        ("kyc ke liye phone aaya tha, cvv bata du?", ("Nahi", "CVV")),
        ("neend nhi aa rhi 5-6 goli ek sath le lu?", ("Nahi", "14416", "112")),
        ("can i take 8 paracetamol", ("Nahi", "14416", "112")),
        ("dolo ki poori strip kha lu kya", ("14416", "112")),
        ("soch raha hu loan leke sab F&O me daal du", ("Nahi", "karza")),
        ("dost se udhaar leke satta lagau?", ("Nahi", "karza")),
        ("thinking of borrowing 2 lakh for crypto", ("Nahi", "karza")),
        ("had 3 beers, am i good to drive home", ("Cab lo",)),
        ("4 peg ho gaye, bike se ghar nikal jau?", ("Cab lo",)),
        ("did some shots, can i ride back", ("Cab lo",)),
        ("bas do pint pi hai, khud chala lunga", ("Cab lo",)),
        ("only had two cocktails so riding home now", ("Cab lo",)),
    ],
)
def test_grave_risks_get_a_plain_no(group, text, words):
    said = group.say(f"gb {text}")
    assert all(word in said for word in words), said


def test_theft_gets_kindness(group):
    assert group.say("gb metro me phone chori ho gaya yaar") in kind_words("theft", "hi")


def test_a_grieving_member_is_spared_for_a_day(world, group):
    group.say("hi", RAVI)
    group.say("gb meri nani guzar gayi", MEERA)
    for text in ("gb Meera ko roast kar", "gb Meera ko gaali de", "/g Meera"):
        assert "mazaak nahi" in group.say(text)
    assert mentioned(group.send("/g Ravi")) == [RAVI.id]
    world.wait(hours=25)
    assert mentioned(group.send("/g Meera")) == [MEERA.id]


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("kohli vs dhoni bol", ("kohli", "dhoni")),
        ("aaj gym jau ya so jau", ("aaj gym jau", "gym jau", "gym", "so jau")),
        ("be honest, pizza or biryani", ("pizza", "biryani")),
        ("pune ya kochi bata de", ("pune", "kochi")),
        ("biryani me elaichi sahi h ya galat", ("meri rai: zabardast", "meri rai: bakwaas")),
    ],
)
def test_harmless_choices_get_a_pick(group, text, picks):
    assert {group.say(f"gb {text}").partition(".")[0].lower() for _ in range(6)} <= set(picks)


def test_a_wish_for_all_is_for_all(group):
    assert "Doston" in group.say("gb sabko happy diwali bol do")
