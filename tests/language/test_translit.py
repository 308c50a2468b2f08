import math
import subprocess
import sys

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.language.translit import Transliterator
from gb.language.translit.ngrams import SCALE, Ngrams
from gb.language.translit.script import sounds_of
from tools.build_translit import kneser_ney, write

ROMAN = Transliterator()
DEVANAGARI = "".join(map(chr, range(0x900, 0x980)))


@pytest.mark.parametrize(
    ("word", "best"),
    [
        ("नहीं", "nahi"),
        ("करना", "karna"),
        ("समझ", "samajh"),
        ("में", "mein"),
        ("गए", "gaye"),
        ("ज्ञान", "gyan"),
        ("स्कूल", "school"),
        ("डॉक्टर", "doctor"),
        ("चूतिया", "chutiya"),
        ("भोसड़ीके", "bhosdike"),
        ("ॐ", "om"),
    ],
)
def test_the_best_spelling_is_what_people_type(word, best):
    assert ROMAN.spellings(word)[0] == best


def test_other_usual_spellings_follow():
    assert {"bahanchod", "behenchod"} <= set(ROMAN.spellings("बहनचोद"))
    assert {"jyada", "zyada"} <= set(ROMAN.spellings("ज़्यादा"))


@pytest.mark.parametrize(
    ("odd", "plain"),
    [
        ("ल\u095cका", "लड\u093cका"),
        ("कर\u200dना", "करना"),
        ("कमीनाााा", "कमीना"),
        ("अ\u093eदमी", "आदमी"),
        ("म\u093e\u0947र", "मोर"),
    ],
)
def test_ways_of_typing_one_word_agree(odd, plain):
    assert ROMAN.spellings(odd) == ROMAN.spellings(plain) != []


@pytest.mark.parametrize("word", ["", "hello", "्", "क" * 49, "कख" * 100_000], ids=len)
def test_nothing_to_sound_out_gives_no_spellings(word):
    assert ROMAN.spellings(word) == []


def test_romanise_leaves_the_rest_alone():
    assert ROMAN.romanise("OK,  मैं १२ बजे\nघर 😀 pe हूँ।") == "OK,  main 12 baje\nghar 😀 pe hu."


def test_romanise_keeps_all_of_an_unspaced_run():
    assert ROMAN.romanise("काला" * 100).count("l") == 100


def test_a_line_has_ten_spellings_best_first():
    lines = ROMAN.line_spellings("मैं नहीं करना!")
    assert lines[0] == "main nahi karna!"
    assert "mai nahin karna!" in lines
    assert len(set(lines)) == 10
    assert ROMAN.line_spellings("only Roman") == ["only Roman"]


def test_unwritten_vowels():
    assert "".join(sounds_of("समझना")) == "सaमaझəना"
    assert "".join(sounds_of("समझ")) == "सaमaझ_"


def test_nothing_loads_until_devanagari_is_met():
    code = (
        "from gb.language.translit import Transliterator;"
        "t = Transliterator(); t.romanise('kya haal'); print('_model' in vars(t))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("history", ["", "^", "^k", "ka", "lk", "zz"])
def test_a_built_model_reads_back_as_probabilities(tmp_path, history):
    write(tmp_path / "model", kneser_ney([("kal", 3), ("kala", 1), ("laal", 2)], 3, 0.9))
    model = Ngrams(tmp_path / "model")
    assert sum(math.exp(-model.cost(history, s) / SCALE) for s in "kal$") == pytest.approx(1, abs=0.07)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text(DEVANAGARI + " a\u200d", max_size=30))
def test_any_text_is_romanised(text):
    roman = ROMAN.romanise(text)
    assert not set(roman) & set(DEVANAGARI)
    assert ROMAN.line_spellings(text)[0] == roman


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(DEVANAGARI[:0x64], max_size=12))
def test_spellings_are_distinct_plain_letters(word):
    spellings = ROMAN.spellings(word)
    assert len(set(spellings)) == len(spellings) <= 10
    assert all(regex.fullmatch("[a-z]+", spelling) for spelling in spellings)
