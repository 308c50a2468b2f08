"""Telegram's HTML has the exporter's clock with the winter offset, so its summer is an hour late."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from gb.store.erasure import Erasure
from tests.adapters.exports.test_telegram_html import message, page, text
from tests.support.exports import load, logged, said, telegram

HOUR, DAY = 3600, 86400
JULY = int(datetime(2025, 7, 12, 16, 1, 7, tzinfo=UTC).timestamp())
JANUARY = JULY - 180 * DAY
#: Europe's clocks went back at this moment.
CHANGE = int(datetime(2025, 10, 26, 1, tzinfo=UTC).timestamp())
TRIP = {JULY: "kal lake chalte hain", JULY + 60: "main sandwich laungi"}


def html(chat, zone="Europe/Berlin", winter="+01:00"):
    dates = {at: f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%d.%m.%Y %T}" for at in sorted(chat)}
    return page(*(message(0, "Asha", text(chat[at]), f" UTC{winter}", date) for at, date in dates.items()))


def json(chat):
    return telegram(*(said(words, at=at) for at, words in chat.items()))


@pytest.mark.parametrize(
    ("zone", "winter"),
    [
        ("Europe/Berlin", "+01:00"),
        ("America/Toronto", "-05:00"),
        ("Australia/Sydney", "+10:00"),
        ("Africa/Lagos", "+01:00"),
    ],
)
@pytest.mark.parametrize("html_first", [False, True])
def test_nothing_is_doubled_in_any_season(world, zone, winter, html_first):
    times = (JANUARY, JANUARY + 9, JULY, JULY + 60, CHANGE - 100, CHANGE + 200)
    chat = {at: f"baat {n}" for n, at in enumerate(times)} | {JULY - 5: ""}
    exports = [json(chat), html(chat, zone, winter)][:: -1 if html_first else 1]
    assert [load(world, export).added for export in exports * 2] == [len(chat), 0, 0, 0]


def test_the_log_shows_that_new_messages_have_summer_time_too(world):
    load(world, json(TRIP))
    longer = TRIP | {JANUARY: "thand hai", JULY - 30 * DAY: "garmi hai", JULY + 120: "done"}
    assert load(world, html(longer)).added == 3
    assert dict(logged(world, "time, text")) == longer


def test_the_chats_zone_tells_if_its_winter_offset_is_the_same(world, group):
    group.say("/help")
    group.chat.configure(zone="Europe/Paris")
    chat = TRIP | {JANUARY: "thand hai"}
    assert load(world, html(chat)).utc_offset is None
    assert logged(world, "time")[:3] == sorted(chat)


def test_json_after_html_keeps_its_exact_times_for_what_is_new(world):
    load(world, html(TRIP))
    assert load(world, json(TRIP | {JULY + 120: "done"})).added == 1
    assert dict(logged(world, "text, time"))["done"] == JULY + 120


def test_an_erased_or_edited_message_is_still_known(world, group):
    load(world, json(TRIP | {JULY - 60: "zebra", JULY + 30: "galat"}))
    with world.db.transaction():
        Erasure(group.chat).message(logged(world, "m.key")[0])
    assert load(world, html(TRIP | {JULY - 60: "zebra", JULY + 30: "sahi"})).added == 0
    assert "zebra" not in logged(world, "text")


def test_the_same_words_an_hour_apart_are_two_messages(world):
    assert [load(world, json({JULY + n * HOUR: "paani piyo"})).added for n in (1, 0)] == [1, 1]
    hourly = {JULY + n * HOUR: "paani piyo" for n in range(-1, 3)}
    load(world, html(hourly, "Africa/Lagos"))
    assert dict(logged(world, "time, text")) == hourly
