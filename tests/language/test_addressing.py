import pytest

from gb.language.addressing import address


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("GB kaisa hai", "kaisa hai"),
        ("arre gb, sun", "sun"),
        ("hi GB!", "hi"),
        ("GB", ""),
        ("gm gb", "gm"),
        ("gb ko bolo ravi ko gaali de", "ravi ko gaali de"),
        ("gb was my reminder set", "was my reminder set"),
        ("love you gb", "love you"),
        ("gbbb sun na", "sun na"),
        ("gb ke paas koi joke hai", "ke paas koi joke hai"),
        ("gb is saturday party hai", "is saturday party hai"),
        ("kal subah gb mujhe utha dena", "kal subah mujhe utha dena"),
        ("bata do gb", "bata do"),
        ("remind me at 5 gb", "remind me at 5"),
        ("16 gb kaafi hai kya gb", "16 gb kaafi hai kya"),
        ("gb ka matlab kya hai", "gb ka matlab kya hai"),
        ("शुभ रात्रि जीबी", "शुभ रात्रि"),
        ("GB bhai joke suna", "joke suna"),
        ("GB is hafte kisne gaali di", "is hafte kisne gaali di"),
        ("GB is it raining", "is it raining"),
        ("GB kya kar raha hai", "kya kar raha hai"),
        ("GB kaun zyada bolta hai", "kaun zyada bolta hai"),
        ("GB hi there", "hi there"),
        ("GB just remind me at 5", "just remind me at 5"),
        ("GB is message ko yaad rakh", "is message ko yaad rakh"),
        ("GB whatsapp kya hai?", "whatsapp kya hai?"),
        ("haha GB joke suna", "joke suna"),
        ("@GB joke suna", "joke suna"),
        ("what is linux GB", "what is linux"),
        ("kal yaad dilana GB yaar", "kal yaad dilana"),
        ("GB can you swear", "can you swear"),
        ("GB, ki haal", "ki haal"),
        ("kya haal hai GB?", "kya haal hai?"),
        ("thanks gb", "thanks"),
        ("ek joke suna, GB", "ek joke suna"),
        ("suno @GB_bot kal milte hain", "suno kal milte hain"),
        ("जीबी कैसे हो", "कैसे हो"),
        ("GB yaad rakh list:\n 1. a\n 2. b", "yaad rakh list:\n 1. a\n 2. b"),
    ],
)
def test_calls(text, said):
    assert address(text, "gb_bot") == (said, True)
    assert address(text, "gb_bot")


@pytest.mark.parametrize(
    "text",
    [
        *("GB ne galat bola", "GB ko kisne add kiya", "GB is so dumb", "GB has gone mad", "GB road"),
        *("gb's stats are wrong", "GB bakwas kar raha hai", "you should ask GB", "aaj GB chup hai"),
        *("GB corrected me again lol", "GB can do reminders too", "GB aur Ravi dono pagal hai", "GB vs MB"),
        "जीबी ने गलत बोला",
    ],
)
def test_mentions(text):
    assert address(text, "gb_bot") == (text, False)


@pytest.mark.parametrize(
    "text",
    [
        *("16 GB RAM", "16GB", "tere phone mein 8 GB", "kya bacha hai kitne GB?", "do gb data", "1.5 gb/day"),
        *("gbu bhai", "gb.com dekh", "@gb_bot_fan hi", "rgb lights", "unlimited gb", "कितने जीबी"),
    ],
)
def test_not_its_name(text):
    assert address(text, "gb_bot") is None


@pytest.mark.parametrize(
    "text",
    [
        "room 302 gb yaad rakh",
        "gb has has ke mar gaya",
        "yaad rakh gb ki rent 9000 hai",
        "gb ram ko bol chai laye",
    ],
)
def test_a_request_is_no_talk_about_gb(text):
    assert address(text, "gb_bot").calls
