import pytest

from gb.language.addressing import names_gb, said_to_gb


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("GB kaisa hai", "kaisa hai"),
        ("arre gb, sun", "sun"),
        ("hi GB!", "hi"),
        ("GB", ""),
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
def test_said_to_gb(text, said):
    assert said_to_gb(text, "gb_bot") == said
    assert names_gb(text, "gb_bot")


@pytest.mark.parametrize(
    "text",
    [
        *("16 GB RAM", "16GB", "tere phone mein 8 GB", "kya bacha hai kitne GB?", "GB ne galat bola"),
        *("GB ko kisne add kiya", "GB is so dumb", "GB has gone mad", "gb's stats are wrong", "gbu bhai"),
        *("GB bakwas kar raha hai", "GB road", "you should ask GB", "aaj GB chup hai", "gb.com dekh"),
        *("GB corrected me again lol", "GB can do reminders too", "GB aur Ravi dono pagal hai", "GB vs MB"),
        *("@gb_bot_fan hi", "जीबी ने गलत बोला"),
    ],
)
def test_not_said_to_gb(text):
    assert said_to_gb(text, "gb_bot") is None
