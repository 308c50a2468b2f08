import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.reports.figures import NOTE_LIMIT
from gb.reports.fonts import chart_characters
from gb.reports.labels import drawable, emoji_name, label_names, shorten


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
        ("Ravi🔥Kumar™", "Ravi Kumar"),
        ("Jose\u0301", "José"),
        ("$a$ <b>_*", "$a$ <b>_*"),
        ("\u202eRa\u200bvi\nK", "Ravi K"),
        ("Дि\u1cd4 क\u0336ि", "Д कि"),
        ("Ravi 🔥, aaj", "Ravi, aaj"),
        ("🔥🔥, aaj", "aaj"),
        ("ि Ravi", "Ravi"),
        ("👨‍👩‍👧🇮🇳👍🏽", ""),
    ],
)
def test_drawable(typed, drawn):
    assert drawable(typed) == drawn


def test_emoji_are_named():
    names = [emoji_name(text) for text in ("❤️", "👍🏽", "🇮🇳", "👨‍🍳", "Ravi 🔥")]
    assert names == ["Heart", "Thumbs up", "Flag IN", "Man + cooking", ""]


def test_names_that_can_be_drawn_need_no_note():
    assert label("Ravi", "आशा", "𝓩𝓸𝔂𝓪", "<b>_*", "...") == (["Ravi", "आशा", "Zoya", "<b>_*", "..."], "")


def test_what_is_not_drawn_is_noted():
    assert label("Asha 🌸", "🔥🔥") == (["Asha", "#2"], "Asha = Asha 🌸\n#2 = 🔥🔥")


def test_names_that_look_alike_are_numbered():
    assert label("Ravi 🔥", "Ravi 💀") == (["Ravi #1", "Ravi #2"], "Ravi #1 = Ravi 🔥\nRavi #2 = Ravi 💀")
    assert label("Ravi", "Ravi", "Ravi #2")[0] == ["Ravi #1", "Ravi #2", "Ravi #2 #3"]


def test_names_that_differ_past_the_cut_are_told_apart():
    assert label("Subramaniam Iyer", "Subramaniam Rao", room=10) == (
        ["Subram… #1", "Subram… #2"],
        "Subram… #1 = Subramaniam Iyer\nSubram… #2 = Subramaniam Rao",
    )


def test_a_cut_keeps_syllables_whole():
    assert shorten("किताबें", lambda text: len(text) <= 4) == "कि…"


def test_a_full_note_ends_at_a_whole_entry():
    _, note = label(*["🔥" * 64] * 12)
    assert len(note.encode("utf-16-le")) // 2 <= NOTE_LIMIT
    assert note.startswith("#1 = 🔥")
    assert note.endswith("🔥…\n…")


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.text(max_size=30), max_size=12))
def test_any_names_get_distinct_drawable_labels(names):
    labels, _ = label(*names)
    assert len(set(labels) - {""}) == len(names)
    assert chart_characters().issuperset("".join(labels))
