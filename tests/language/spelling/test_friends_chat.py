from pathlib import Path

import pytest

from gb.language.engine import Engine

TABLE = Path(__file__).with_name("friends_chat.txt").read_text(encoding="utf-8")
LINES = [line for line in TABLE.splitlines() if line and not line.startswith("#")]
EVERYDAY = "अरे अच्छा नहीं यार भाई चलेंगे ठीक थोड़ा क्यों बहुत पहले संबंध आँखों मुझे ज़रूर शायद खाओगे पैसे"


@pytest.fixture(scope="module")
def engine():
    return Engine(None)


def corrected(engine, texts):
    return [(text, found.fix) for text in texts for found in engine.analyse(text).corrections]


def test_correct_chat_is_left_alone(engine):
    assert len(LINES) > 800
    assert corrected(engine, LINES) == []


def test_its_single_words_are_left_alone_in_a_hindi_sentence(engine):
    assert corrected(engine, [f"yaar {line} ka kya hai" for line in LINES if " " not in line]) == []


def test_every_spelling_of_an_everyday_word_is_left_alone(engine):
    spellings = [spelling for word in EVERYDAY.split() for spelling in engine.transliterator.spellings(word)]
    assert len(spellings) > 100
    assert corrected(engine, [f"yaar ye {spelling} hai kya" for spelling in spellings]) == []


@pytest.mark.parametrize(
    "word", ["arre", "arree", "areh", "thda", "haanh", "chalenge", "ladlo", "soegi", "bolbe"]
)
def test_unlisted_hindi_forms_are_left_alone(engine, word):
    assert corrected(engine, [word, f"{word} gb, locker ka code kya hai"]) == []


@pytest.mark.parametrize(
    ("text", "fix"),
    [("that was a real chalenge for me", "challenge"), ("arre yaar adress bhej de", "address")],
)
def test_typos_are_still_corrected(engine, text, fix):
    assert corrected(engine, [text]) == [(text, fix)]
