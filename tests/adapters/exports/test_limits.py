"""An export that is past a stated limit is refused with that limit, and leaves nothing."""

import json
import zipfile

import pytest

from gb.adapters.exports import files, importer, jsonfile
from gb.errors import GBError
from gb.store.chats import Chats
from tests.adapters.exports.test_formats import thread, zipped
from tests.adapters.exports.test_telegram_html import message, page, text
from tests.support.exports import load, said, telegram

TELEGRAM = json.dumps(telegram(said("HERE")))
MESSENGER = thread(("Om", 1000, "HERE"))
LISTS = "[" * 20_000 + "]" * 20_000


def html(markup):
    return page(message(1, "Om", text(markup)))


PAST_A_LIMIT = {
    "nested text": (TELEGRAM.replace('"HERE"', LISTS), "over 100 levels"),
    "nested empty keys": (TELEGRAM.replace('"HERE"', '{"":' * 101 + "1" + "}" * 101), "over 100 levels"),
    "nested in Messenger": (MESSENGER.replace('"HERE"', LISTS), "over 100 levels"),
    "nested HTML": (html("<span>" * 20_000), "over 100 levels"),
    "a long key": (TELEGRAM.replace('"HERE"', json.dumps({"k" * 2000: [1]})), "keys that are too long"),
    "many parts": (TELEGRAM.replace('"HERE"', json.dumps([{"a": "b" * 999}] * 2200)), "2,000,000 characters"),
    "many tags": (html(f'<a href="{"x" * 999}"></a>' * 2200), "longer than any message"),
    "a long tag": (html(f'<a href="{"x" * 200_000}">x</a>'), "longer than any message"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(world, case):
    content, cause = PAST_A_LIMIT[case]
    with pytest.raises(GBError, match=cause):
        load(world, content)
    assert Chats(world.db).all() == []


def test_only_one_message_counts_towards_its_limit(world):
    padding = ["x" * 999] * 1200
    export = telegram(said("ek", padding=padding), said("do", padding=padding)) | {"contacts": padding * 2}
    assert load(world, export).added == 2


def test_an_account_with_too_many_chats(world, monkeypatch):
    monkeypatch.setattr(jsonfile, "MAX_CHATS", 2)
    with pytest.raises(GBError, match="over 2 chats"):
        load(world, {"chats": {"list": [telegram(said("hi"))] * 3}})


def test_too_much_text_at_one_time(world, monkeypatch):
    monkeypatch.setattr(importer, "MAX_TEXT_AT_ONCE", 7)
    with pytest.raises(GBError, match="7 characters, have the same time"):
        load(world, telegram(said("chai"), said("chai")))


@pytest.mark.parametrize(("limit", "value"), [("MAX_ZIPPED_FILES", 3), ("_MAX_LISTING_BYTES", 100)])
def test_a_crowded_zip_is_refused_before_it_is_opened(world, monkeypatch, limit, value):
    archive = zipped(world.home / "a.zip", {"result.json": TELEGRAM} | {f"{n}.jpg": "" for n in range(3)})
    assert load(world, archive).added == 1
    monkeypatch.setattr(files, limit, value)
    monkeypatch.delattr(zipfile, "ZipFile")
    with pytest.raises(GBError, match="too many files"):
        load(world, archive)


def test_a_zip_may_not_expand_without_end_in_small_parts(world):
    parts = {f"message_{n}.json": MESSENGER + " " * 4_000_000 for n in (1, 2, 3)}
    with pytest.raises(GBError, match="expands over 200 times"):
        load(world, zipped(world.home / "a.zip", parts))


def test_a_folder_may_hold_any_media_but_not_any_number_of_text_files(world, monkeypatch):
    monkeypatch.setattr(files, "MAX_TEXT_FILES", 2)
    (folder := world.home / "chat").mkdir()
    for name in ("result.json", "1.jpg", "2.jpg", "3.jpg", "1.txt"):
        (folder / name).write_text(TELEGRAM)
    assert load(world, folder).added == 1
    (folder / "2.txt").touch()
    with pytest.raises(GBError, match="over 2 text files"):
        load(world, folder)
