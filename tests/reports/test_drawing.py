from datetime import date, timedelta
from io import BytesIO
from itertools import combinations, permutations

import numpy as np
import pytest
from PIL import Image, ImageColor

from gb.reports import fonts
from gb.reports.bars import split
from gb.reports.cloud import choose_words
from gb.reports.draw import draw
from gb.reports.figures import Awards, Bars, Card, Cloud, Graph, Heatmap, Series, Shares, Trend, percents
from gb.reports.graph import MOST_ARROWS, MOST_PEOPLE, choose_arrows
from gb.reports.layout import place
from gb.reports.style import ACCENT, BACKGROUND, MARGIN, TEAL, TEXT, TOP, WIDTH
from gb.reports.trend import brief, y_ticks

# Matplotlib warns of each glyph that it draws as a box.
pytestmark = pytest.mark.filterwarnings("error:Glyph")

NAMES = ["Ravi 🔥", "क्षितिज", "عائشہ", "王小明", "𝓟𝓻𝓲𝔂𝓪", "🔥🔥", r"$\x^$ <b>_*", "W" * 129, "क\u0336 Дि"]
CROWD = NAMES + [f"Dost {n}" for n in range(291)]
DAYS = [date(2025, 12, 1) + timedelta(n) for n in range(400)]
LEGEND = ("Hindi", "English")


def pixels(figure):
    return np.asarray(Image.open(BytesIO(draw(figure).png)))


def where(image, colour):
    return (image == ImageColor.getrgb(colour)).all(axis=-1)


@pytest.mark.parametrize(
    "figure",
    [
        Bars("Gaali 🤬 " * 20, "हफ़्ता $1 $2 " * 20, [(name, 10**7 // n) for n, name in enumerate(CROWD, 1)]),
        Bars("Ek", "", [("Ravi", 0)]),
        Bars("Khaali", "", []),
        Graph("Quotes", "", [(name, CROWD[n // 2], 300 - n) for n, name in enumerate(CROWD)]),
        Graph("Do", "", [("Ravi", "Asha", 1)]),
        Graph("Akela", "", [("Ravi", "Ravi", 4)]),
        Cloud("Baatein", "", {"w" * 4096: 9000, "chai": 3, "😂": 2}),
        Cloud("Khaali", "", {}),
        Bars("Emoji", "", [(emoji, 3) for emoji in ("😂", "🇮🇳", "1️⃣", "🫨", "🏽")], tail=False),
        Heatmap("Bhara", "", [[10**6 * day * hour for hour in range(24)] for day in range(7)]),
        Heatmap("Khaali", "", [[0] * 24] * 7),
        Trend("Lamba", "", DAYS, [Series(name, range(400), (-90, 9e6)) for name in NAMES[5:8]]),
        Trend("Ek", "", DAYS[:1], [Series("Typos", [3], None)]),
        Trend("Zero", "", DAYS[:3], [Series("Typos", [0, 0, 0], (0, 0))]),
        Trend("Khaali", "", [], []),
        Shares("Bheed", "", LEGEND, [(name, 300 - n, n % 3 * 9) for n, name in enumerate(CROWD)]),
        Shares("Zero", "", LEGEND, [("Sab", 0, 0), ("Ravi", 0, 0)]),
        Card("🔥🔥", "", [(name, name) for name in NAMES[:8]], "W" * 99, CROWD),
        Card("Khaali", "", [], "", []),
        Awards("Inaam", "", [(name, name, name) for name in NAMES[:8]]),
        Awards("Khaali", "", []),
    ],
    ids=lambda figure: f"{type(figure).__name__}-{figure.title[:5]}",
)
def test_a_picture_fits_a_phone_and_its_margins(figure):
    ink = ~where(pixels(figure), BACKGROUND)
    assert ink.shape[1] == WIDTH
    assert ink.shape[0] <= 1400
    assert ink[TOP:].any()
    assert not (ink[:, : MARGIN // 4].any() or ink[:, -MARGIN // 4 :].any() or ink[-16:].any())


def test_bars_are_to_scale():
    image = pixels(Bars("Links", "", [("Asha", 1), ("Ravi", 4)]))
    ravi, asha = (where(image, colour).sum(axis=1).max() for colour in (ACCENT, TEAL))
    assert ravi / asha == pytest.approx(4, abs=0.1)


def test_dollars_are_not_read_as_mathematics():
    assert draw(Bars("$x$", "", [])) != draw(Bars("${x}$", "", []))


def test_a_long_tail_is_set_apart():
    rows = [(str(n), n) for n in range(300)]
    shown, rest = split(rows)
    assert [count for _, count in shown] == list(range(299, 289, -1))
    assert len(rest) == 290
    assert split(rows[:11])[1] == []


def test_things_have_no_summed_tail():
    rows = [(f"site{n}.in", 50 - n) for n in range(30)]
    assert draw(Bars("", "", rows, tail=False)) == draw(Bars("", "", rows[:10]))


def test_top_emoji_are_drawn_in_colour():
    figure = Bars("", "", [("🇮🇳", 2), ("❤️", 1200)], tail=False)
    heart, flag_green = (np.argwhere(where(pixels(figure), colour)) for colour in ("#dd2e44", "#138808"))
    assert len(heart) > 500 and len(flag_green) > 100
    assert heart[:, 0].max() < flag_green[:, 0].min()
    assert draw(figure).note == ""


def test_the_busiest_hour_is_lit_in_its_place():
    def spot(day, hour):
        counts = [[9 if (d, h) == (day, hour) else 1 for h in range(24)] for d in range(7)]
        lit = where(pixels(Heatmap("", "", counts)), ACCENT)[TOP:-200]
        return np.argwhere(lit).mean(axis=0)

    assert (spot(6, 23) - spot(0, 0)) / (spot(1, 1) - spot(0, 0)) == pytest.approx((6, 23))


def test_a_falling_fit_is_drawn_falling():
    image = pixels(Trend("", "", DAYS[:3], [Series("", [9, 5, 1], (9, 1))]))
    ys, xs = np.nonzero(where(image, TEXT)[TOP + 70 :])
    assert np.corrcoef(xs, ys)[0, 1] > 0.99


def test_a_small_change_is_steady():
    fits = [(10, 11), (10, 12), (3, -1), (0, 0), None]
    assert [Series("", [], fit).direction for fit in fits] == [0, 1, -1, 0, None]


def test_an_axis_ends_on_a_short_round_number():
    tops = [brief(y_ticks(value)[-1]) for value in (0, 0.27, 7, 999, 1001, 2_400_000)]
    assert tops == ["2", "0.3", "8", "1k", "1.2k", "3M"]


def test_shares_are_to_scale():
    image = pixels(Shares("", "", LEGEND, [("Sab", 30, 10)]))
    hindi, english = (where(image, colour).sum(axis=1).max() for colour in (ACCENT, TEAL))
    assert hindi / english == pytest.approx(3, abs=0.05)


def test_only_nothing_is_zero_percent():
    assert [percents(*pair) for pair in [(1, 999), (999, 1), (0, 5)]] == [(1, 99), (99, 1), (0, 100)]


def test_a_card_notes_what_it_cannot_draw():
    card = Card("Ravi 🔥", "", [("😂", "emoji"), ("$5$", "udhaar")], "Shabd", ["chai", "किताब", "你好"])
    assert draw(card).note == "Shabd: 你好"


def test_a_double_winner_is_one_person_and_no_joint_winner_is_lost():
    joint = "Gurpreet Singh, Subramaniam, Zoya"
    rows = [("Ullu", "Asha 🌸", ""), ("Baba", "Asha 🌸", ""), ("Angrez", joint, "")]
    assert draw(Awards("", "", rows)).note == f"Angrez: {joint}"


def test_cloud_words_are_merged_and_emoji_noted():
    counts = {"chai": 3, "𝓬𝓱𝓪𝓲": 2, "किताब": 4, "😂": 9, "你好": 1, "never": 0}
    assert choose_words(counts, shapes_devanagari=True) == ({"chai": 5, "किताब": 4}, "😂 ×9, 你好 ×1")


def test_a_long_runaway_word_does_not_crowd_out_the_rest():
    image = pixels(Cloud("", "", {"supercalifragilistic": 9000, "chai": 2}))[TOP:]
    assert where(image, ACCENT).any()
    assert where(image, TEAL).any()


def test_devanagari_is_romanised_where_it_cannot_be_shaped(monkeypatch):
    assert choose_words({"पानी": 2, "chai": 1}, shapes_devanagari=False)[0].keys() & {"pani", "paani"}
    monkeypatch.setattr(fonts, "can_shape_devanagari", lambda: False)
    assert draw(Cloud("", "", {"दिल": 2, "dil": 1})) == draw(Cloud("", "", {"dil": 3}))


def test_arrows_are_summed_and_self_quotes_dropped():
    edges = [("a", "b", 1), ("b", "a", 2), ("a", "b", 3), ("a", "a", 9), ("a", "c", 0)]
    assert list(choose_arrows(edges).items()) == [(("a", "b"), 4), (("b", "a"), 2)]


def test_a_quiet_friend_keeps_a_place_among_the_loud():
    arrows = choose_arrows([(a, b, 50) for a, b in permutations("abcdefg", 2)] + [("quiet", "a", 1)])
    assert len(arrows) == MOST_ARROWS
    assert arrows["quiet", "a"] == 1


def test_a_graph_does_not_depend_on_the_order_of_its_edges():
    edges = [("Ravi", "Asha", 3), ("Asha", "Zoya", 3), ("Zoya", "Ravi", 1)]
    assert draw(Graph("", "", edges)) == draw(Graph("", "", edges[::-1]))


@pytest.mark.parametrize(
    "pairs",
    [
        [(0, n) for n in range(1, MOST_PEOPLE)],
        [(n, n + 1) for n in range(0, MOST_PEOPLE, 2)],
        [*combinations(range(5), 2), *((n, n + 1) for n in range(4, MOST_PEOPLE - 1))],
    ],
    ids=["star", "couples", "knot"],
)
def test_the_widest_names_never_overlap(pairs):
    size = np.array([244.0, 64.0])
    centres = place(np.tile(size, (MOST_PEOPLE, 1)), dict.fromkeys(pairs, 1), 952, 980)
    assert all((abs(a - b) > size).any() for a, b in combinations(centres, 2))
    assert (centres >= size / 2).all()
    assert (centres <= (952, 980) - size / 2).all()
