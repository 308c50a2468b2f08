from datetime import date

import pytest

from gb.statistics.history import fit
from gb.statistics.views import VIEWS
from gb.subprocesses import Size
from tests.support.group import ASHA, MEERA, RAVI, text_of


@pytest.fixture
def drawn(world):
    return lambda: world.subprocesses.figures[-1]


@pytest.fixture(autouse=True)
def history(world, group, other):
    """Five days, Monday to Friday at noon, with Wednesday silent and the swearing dying down."""
    other.say("zebra zebra shit 🦓 https://zebra.in", RAVI)
    for gaalis in (4, 3, None, 1, 0):
        if gaalis is not None:
            group.say("cricket dekhna hai yaar 😂 " + "shit " * gaalis, RAVI)
            group.say("I love biryani, see https://www.youtube.com/x `zebra code`", MEERA, to=group.last)
        world.now += 86400
    group.say("GB https://secret.in zebra 🦓")


def test_each_view_works_for_a_group_a_member_and_a_silent_period(world, group):
    for view in (name for name in VIEWS if VIEWS[name].personal):
        for args in ("", "all @ravi_k", "meera 2 hafte", "2020"):
            [reply] = group.send(f"/stats {view} {args}")
            assert reply.buttons and all(
                len(button.data.encode()) <= 64 for row in reply.buttons for button in row
            )
            assert ("kuch nahi mila" in reply.text) or args != "2020"
            shown = f"{reply.text} {world.subprocesses.figures}"
            assert not any(secret in shown for secret in ("zebra", "secret", "🦓"))


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        ("gaali 30d", [("Ravi Kumar", 8)]),
        ("gaali 3d", [("Ravi Kumar", 1)]),
        ("gaali ravi", [("shit", 8)]),
        ("emoji", [("😂", 4)]),
        ("sites", [("youtube.com", 4)]),
        ("words @ravi_k", [("cricket", 4)]),
    ],
)
def test_the_counts(group, args, rows):
    [reply] = group.send(f"/stats {args}")
    assert all(f"{name} ({n})" in reply.text or f"{name}: {n}" in reply.in_words for name, n in rows)


def test_only_a_picture_of_few_messages_runs_beside_long_work(world, group, monkeypatch):
    run, sizes = world.subprocesses.run, []
    monkeypatch.setattr(world.subprocesses, "run", lambda *args, size: sizes.append(size) or run(*args))
    monkeypatch.setattr("gb.features.stats.pictures._MOST_IN_SMALL", 8)
    for command, size in (("/me 2d", Size.PICTURE), ("/me all", Size.LONG), ("/wrapped", Size.LONG)):
        sizes.clear()
        group.say(command)
        assert set(sizes) == {size}


def test_activity_is_in_the_chats_zone(group, drawn):
    group.say("/stats activity")
    assert [row[12] for row in drawn().counts] == [2, 2, 0, 2, 2, 2, 0]


def test_the_trend_has_zeros_and_a_fitted_line(group, drawn):
    assert "Gaali" not in group.say("/stats trend"), "eight gaalis are no trend"
    assert drawn().dates[0] == date(2026, 3, 2)
    assert list(drawn().series[0].values) == [2, 2, 0, 2, 2, 2]
    assert list(drawn().series[1].values) == [200, 150, 0, 50, 0, 0]
    assert fit([1, 99, 5, 7], [1, 0, 2, 5]) == pytest.approx((1, 7))
    group.say("shit " * 6, RAVI, time=group.last.time - 5 * 86400)
    assert "Gaali: 📉" in group.say("/stats trend")


@pytest.mark.parametrize("period", ["all", "2y"])
def test_the_trend_leaves_out_the_time_between_an_export_and_gbs_arrival(world, group, drawn, period):
    group.say("bas itna hi", RAVI)
    world.now += 21 * 86400
    with world.db.transaction():
        group.chat.update(joined=int(world.now))
    group.say(f"/stats trend {period}")
    assert list(drawn().series[0].values) == [2, 2, 0, 2, 2, 2]

    for _ in range(12):
        group.say("wapas aa gaye", RAVI)
    group.say(f"/stats trend {period}")
    messages, gaalis, *_ = drawn().series
    assert messages.values == [2, 2, 0, 2, 2, 2, *[None] * 20, 14]
    assert gaalis.values[6:] == [*[None] * 20, 0]


def test_the_mix(group, drawn):
    group.say("/stats mix")
    shares = {name: hindi / (hindi + english) for name, hindi, english in drawn().rows}
    assert shares["Meera"] < 0.3 < shares["Ravi Kumar"]


def test_buttons_switch_the_same_message(group, other, drawn):
    group.say("shit shit fuck " + "😂 🔥 " * 4, RAVI)
    group.say("/stats gaali @ravi_k")
    picture = group.gb_last
    group.press("30d", MEERA)
    notice, edit = group.press("emoji", MEERA)
    assert notice.press and edit.edits == picture.id
    assert (drawn().title, drawn().subtitle) == ("Top emoji", "Ravi Kumar, pichhle 30 din")
    assert "purana" in text_of(other.press_data(edit.buttons[0][0].data))


def test_an_unknown_word_explains_the_command(group):
    assert "/stats gaali 30d" in group.say("/stats bhindi")


def test_me_shows_the_words_that_set_a_member_apart(group, drawn):
    assert "😂" in group.say("/me", RAVI)
    assert drawn().title == "Ravi Kumar" and ("8", "gaaliyan") in drawn().facts
    assert "cricket" in drawn().words and "biryani" not in drawn().words
    group.say("/me meera", ASHA)
    assert "biryani" in drawn().words


def test_wrapped_gives_awards(world, group, drawn):
    group.say("neend nahi aa rahi", MEERA, time=int(world.now) - 10 * 3600)
    [reply] = group.send("/wrapped")
    assert len(reply.album) == 3 and "Gaali Shiromani: Ravi Kumar" in reply.in_words
    winners = {award: winner for award, winner, _ in drawn().rows}
    assert winners["Gaali Shiromani"] == winners["Sabka Chaheta"] == "Ravi Kumar"
    assert winners["Raat ka Ullu"] == winners["Link Baba"] == "Meera"
    assert "sannata" in group.say("/wrapped 2020")


def test_words_in_a_huge_period_are_estimated_and_say_so(group, drawn, monkeypatch):
    monkeypatch.setattr("gb.statistics.scope.MOST_READ", 100)
    for _ in range(300):
        group.say("samosa")
    assert "andaaza" in group.say("/stats words")
    assert drawn().rows[0] == ("samosa", pytest.approx(300, rel=0.05))
