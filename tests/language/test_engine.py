import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gb.language.engine import Engine
from gb.messages import Entity

SCRAPS = st.sampled_from(
    [
        *" \n*@$#._-`'İßﬃ\u200d\u0301\u202e\x00ⓢ🇮😀ा्",
        *["fuck", "f u ", "a$$", " bc ", "teri maa ki", "साले", "चू*", "recieve ", "dont ", "nahii ", "x.in/a"],
    ]
)
TEXTS = st.text(max_size=60) | st.lists(SCRAPS | st.text(max_size=3), max_size=25).map("".join)
SEEDED = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.fixture(scope="module")
def engine():
    return Engine(None)


def assert_spans_fit(findings, text):
    for spans in (findings.gaalis, findings.corrections, findings.languages):
        at = 0
        for span in spans:
            assert at <= span.start < span.end <= len(text)
            at = span.end
    for gaali in findings.gaalis:
        assert all(fix.end <= gaali.start or gaali.end <= fix.start for fix in findings.corrections)


@SEEDED
@given(TEXTS, st.booleans())
@example("İİİ f*ck! recieve", True)
@example("f*ckİİ…", False)
def test_any_text_gives_ordered_spans_inside_it(engine, text, eager):
    assert_spans_fit(engine.analyse(text, eager=eager), text)


@SEEDED
@given(TEXTS.filter(bool), st.data())
def test_code_anywhere_in_any_text_holds_no_correction(engine, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    findings = engine.analyse(text, [Entity(start, end, "code")], eager=True)
    assert_spans_fit(findings, text)
    assert all(fix.end <= start or end <= fix.start for fix in findings.corrections)


def test_one_pass_finds_the_gaali_the_typo_and_the_link(engine):
    text = "oh sh1t I did not recieve https://example.com/a"
    findings = engine.analyse(text)
    assert [text[gaali.start : gaali.end] for gaali in findings.gaalis] == ["sh1t"]
    assert [text[fix.start : fix.end] for fix in findings.corrections] == ["recieve"]
    assert findings.links == ("https://example.com/a",)
