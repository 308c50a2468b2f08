from collections import Counter

import pytest

from gb.messages import Reaction
from gb.reports.figures import Trend
from gb.statistics import news
from tests.support.group import ASHA, MEERA, RAVI


def weeks(*totals):
    return [Counter({1: total}) for total in totals]


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        ((30,), "Is hafte 30 links."),
        ((3, 0, 0, 0, 0), "Is hafte 3 links, pichhle hafte 0."),
        ((14, 10), "Is hafte 14 links, pichhle hafte 10."),
        ((5300, 5000), "Is hafte 5,300 links, pichhle hafte 5,000."),
        ((30, 0, 1, 2), "📈 Is hafte 30 links, pichhle hafte sirf 0!"),
        ((50, 100), "📉 Is hafte 50 links, pichhle hafte (100) se 50% kam."),
        ((30, 28, 30, 1, 2), "Is hafte 30 links, pichhle hafte 28."),
        ((30, 9, 29, 1, 2), "🏆 Is hafte 30 links: 5 hafton ka record! Purana 29 tha."),
    ],
)
def test_a_verdict_needs_evidence(totals, said):
    assert news.total(weeks(*totals), "links") == said


def test_stories_about_people():
    names = {1: "Ravi", 2: "Zoya"}
    ravi, zoya, tie = Counter({1: 9, 2: 6}), Counter({1: 6, 2: 9}), Counter({1: 9, 2: 9})
    assert "Zoya ne Ravi se" in next(news.about_people([zoya, ravi], names))
    assert "Ravi lagataar 2 hafte" in next(news.about_people([ravi, ravi, tie, ravi], names))
    assert "Ravi lagataar 3+ hafte" in next(news.about_people([ravi] * 3, names))
    assert "1 se seedha 20" in next(news.about_people(weeks(20, 1), names))
    assert not any(news.about_people([ravi, tie], names))
    assert not any(news.about_people([zoya, ravi], {1: "Ravi"}))


def mondays(world, group, counts):
    """The last Monday's post, after weeks in which Ravi and Meera swore so often."""
    for ravi, meera in counts:
        world.now += 3600
        for sender in [RAVI] * ravi + [MEERA] * meera:
            group.say("oh shit", sender)
        [post] = world.wait(days=6, hours=23) or [None]
    return post


def test_a_record_week(world, group):
    # GB joined during the first week, which is therefore left out.
    post = mondays(world, group, [(6, 1)] * 5 + [(4, 20)])
    assert all(
        words in post.text for words in ("5 hafton ka record", "Meera ne Ravi Kumar se", "s**t (24 baar)")
    )
    figure = world.subprocesses.figures[-1]
    assert isinstance(figure, Trend) and figure.series[0].values == [7, 7, 7, 7, 24]


def test_weeks_before_a_gap_in_the_log_are_not_compared(world, group):
    post = mondays(world, group, [(6, 1)] * 4 + [(0, 0), (4, 20)])
    assert "Is hafte 24 gaaliyan." in post.text and "gaddi" not in post.text


def test_a_quiet_member_is_not_in_the_news(world, group):
    group.say("/chup", MEERA)
    post = mondays(world, group, [(6, 1), (1, 20)])
    assert post.text.count("Meera") == 1 and "s**t" not in post.text


def test_a_thin_statistic_is_one_line(group):
    group.say("shit shit", RAVI)
    group.say("shit", MEERA)
    [reply] = group.send("/stats gaali")
    assert not reply.picture and reply.buttons
    assert reply.text == "Gaaliyan, pichhle 7 din · 👑 Ashleel no. 1: Ravi Kumar (2) · Baaki: Meera (1)"


def test_media(group, other):
    other.send("", RAVI, media="video")
    for sender, media in [(RAVI, "sticker")] * 8 + [(MEERA, "voice")] * 3 + [(MEERA, "sticker")]:
        group.send("", sender, media=media)
    [reply] = group.send("/stats stickers")
    assert reply.picture and reply.text.splitlines()[1:] == [
        "Stickers: 9. Sabse aage: Ravi Kumar (8)",
        "Voice notes: 3. Sabse aage: Meera (3)",
    ]
    assert "Voice notes (3) · Baaki: Stickers (1)" in group.say("/stats media meera")


def test_reactions(world, group):
    assert "admin" in group.say("/stats reactions")
    for emoji in ("❤", "❤\ufe0f", "😂"):
        group.send("", RAVI, media="photo")
        world.handle(Reaction(group.id, group.last.id, MEERA, (emoji,)))
        world.handle(Reaction(group.id, group.last.id, RAVI, ("🔥",)))
    said = group.say("/stats reactions", ASHA)
    assert all(words in said for words in ("mile: Ravi Kumar (3)", "diye: Meera (3)", "❤\ufe0f (2)"))
    assert "Mile: 0. Diye: 3." in group.say("/stats reactions meera")
