import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.reports.emoji import EMOJI
from gb.reports.figures import NOTE_LIMIT
from gb.reports.fonts import chart_characters
from gb.reports.labels import drawable, label_names, shorten


def label(*names, room=16):
    return label_names(names, lambda text: len(text) <= room)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("क्षितिज", "क्षितिज"),
        ("محمد", "محمد"),
        ("عائشہ", "عائشه"),
        ("Дима", "Дима"),
        ("王小明", "Wang Xiao Ming"),
        ("𝓟𝓻𝓲𝔂𝓪", "Priya"),
        ("꧁Ravi꧂", "Ravi"),
        ("Ravi🔥Kumar™", "Ravi🔥Kumar"),
        ("Jose\u0301", "José"),
        ("$a$ <b>_*", "$a$ <b>_*"),
        ("\u202eRa\u200bvi\nK", "Ravi K"),
        ("Дि\u1cd4 क\u0336ि", "Д कि"),
        ("Ravi 🔥, aaj", "Ravi 🔥, aaj"),
        ("ि Ravi", "Ravi"),
        ("👨‍👩‍👧🇮🇳👍🏽1️⃣", "👨‍👩‍👧🇮🇳👍🏽1️⃣"),
    ],
)
def test_drawable(typed, drawn):
    assert drawable(typed) == drawn


def test_names_that_can_be_drawn_need_no_note():
    assert label("Ravi", "आशा", "𝓩𝓸𝔂𝓪", "<b>_*", "...") == (["Ravi", "आशा", "Zoya", "<b>_*", "..."], "")


def test_emoji_in_names_need_no_note():
    assert label("Ankit 🔥", "Ankit 💀", "🔥🔥", "꧁Ravi꧂") == (["Ankit 🔥", "Ankit 💀", "🔥🔥", "Ravi"], "")


def test_a_romanised_name_is_noted():
    assert label("王小明") == (["Wang Xiao Ming"], "Wang Xiao Ming: 王小明")


def test_names_that_look_alike_are_numbered():
    assert label("Ravi", "꧁Ravi꧂", "Ravi (2)")[0] == ["Ravi", "Ravi (2)", "Ravi (2) (2)"]


@pytest.mark.parametrize(
    ("names", "room", "labels"),
    [
        (("Madhusudan Iyer", "Madhusudan Rao"), 13, ["Madhusudan I.", "Madhusudan R."]),
        (("Madhusudan Iyer", "Madhusudan Rao", "Madhuri Sen"), 8, ["M. Iyer", "M. Rao", "Madhuri"]),
        (("Rahul (@rahul_k)", "Rahul (@rj)"), 10, ["@rahul_k", "@rj"]),
        (("Gurpreet Singh, Zoya, Asha",), 14, ["Gurpreet S. +2"]),
    ],
)
def test_long_names_get_a_short_form_that_is_nobody_elses(names, room, labels):
    assert label(*names, room=room) == (labels, "")


def test_a_cut_keeps_syllables_whole():
    assert shorten("किताबें", lambda text: len(text) <= 4) == "कि…"


def test_a_full_note_ends_at_a_whole_entry():
    _, note = label(*["🔥" * 64] * 12)
    assert len(note.encode("utf-16-le")) // 2 <= NOTE_LIMIT
    assert note.startswith("🔥")
    assert note.endswith("🔥…\n…")


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.text(max_size=30), max_size=12))
def test_any_names_get_distinct_drawable_labels(names):
    labels, _ = label(*names)
    assert len(set(labels) - {""}) == len(names)
    assert chart_characters().issuperset(EMOJI.sub("", "".join(labels)))
