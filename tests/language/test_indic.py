"""Indian scripts other than Devanagari. The spellings are model-written."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.language.translit import has_indian_script

LETTERS = "".join(map(chr, range(0x980, 0xD80)))


@pytest.mark.parametrize(
    ("text", "roman"),
    [
        ("ਸਤ ਸ੍ਰੀ ਅਕਾਲ, ਤੁਸੀਂ ਕਿੱਥੇ? ਸ਼ਹਿਰ ੧੨", "sat sri akaal, tusi kitthe? shahir 12"),
        ("કેમ છો, ડૉક્ટર ઑફિસ", "kem chho, doctor office"),
        ("আমি তোমাকে ভালোবাসি। কেমন আছো", "ami tomake bhalobasi. kemon achho"),
        ("আমরা বাড়ি যাব, মাছ খাওয়া হয়", "amra bari jabo, machh khaowa hoy"),
        ("ଓଡ଼ିଆ କେମିତି ଅଛନ୍ତି ଯିବା", "odia kemiti achhanti jiba"),
        ("வணக்கம் தமிழ் எப்படி ரொம்ப கொஞ்சம் இட்லி", "vanakkam thamizh eppadi romba konjam idli"),
        ("నమస్కారం ఎలా ఉన్నారు ఏంటి", "namaskaram ela unnaru enti"),
        ("ಬೆಂಗಳೂರು ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ", "bengaluru tumba chennagide"),
        ("ഞാൻ എന്റെ മഴ എന്താണ് അവന്\u200d", "njan ente mazha enthanu avan"),
        ("ok घरਘਰ 😀 Привет", "ok gharghar 😀 Привет"),
    ],
)
def test_words_are_spelt_as_people_type_them(engine, text, roman):
    assert engine.transliterator.line_spellings(text)[0] == roman


@pytest.mark.parametrize(
    ("before", "typed", "word"),
    [
        ("ਓਏ ", "ਭੈਣਚੋਦ", "behenchod"),
        ("", "ਤੇਰੀ ਮਾਂ ਦੀ", "teri maa ki"),
        ("એ ", "ચૂતિયા", "chutiya"),
        ("তুই ", "খানকির ছেলে", "khanki"),
        ("", "ମାଦରଚୋଦ", "madarchod"),
        ("তুই ", "হারামি", "harami"),
        ("டேய் ", "தேவிடியா", "thevidiya"),
        ("ఒరేయ్ ", "లంజ కొడకా", "lanja"),
        ("", "మాదర్చోద్", "madarchod"),
        ("😡 ", "ಸೂಳೆ ಮಗ", "sulemaga"),
        ("", "തായോളി", "thayoli"),
    ],
)
def test_a_gaali_keeps_its_offsets(engine, before, typed, word):
    [gaali] = engine.analyse(f"{before}{typed}!").gaalis
    assert (gaali.start, gaali.end, gaali.word) == (len(before), len(before + typed), word)


@pytest.mark.parametrize(
    "text", ["లోపలికి రండి", "ಗಂಡು ಮಗು", "চোদ্দ দিন ছুটি", "ફી ભરવી છે", "ਛੁੱਟੀਆਂ ਦੀ ਲੋੜ", "முதல் குட்டி"]
)
def test_everyday_words_that_sound_like_hindi_gaalis_are_clean(engine, text):
    assert engine.analyse(text).gaalis == ()


def test_the_library_is_imported_only_for_such_a_script():
    code = """
import sys
import gb.bot, gb.cli.commands
from gb.language.engine import Engine
engine = Engine(None)
for text in ("kya haal, क्या हाल, Привет", "ਕੀ ਹਾਲ"):
    engine.analyse(text)
    print("indic_transliteration" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(LETTERS + " a\u200d", max_size=20) | st.text(LETTERS[:0x100], max_size=8))
def test_any_text_is_read(engine, text):
    assert not has_indian_script(engine.transliterator.romanise(text))
    assert all(0 <= gaali.start < gaali.end <= len(text) for gaali in engine.analyse(text).gaalis)
