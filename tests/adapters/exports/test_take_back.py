"""Taking an import back leaves whatever another import holds too."""

from itertools import permutations

import pytest

from gb.store import uploads
from gb.store.members import Members
from gb.store.uploads import Uploads
from tests.support.exports import NOON, load, logged, said, telegram
from tests.support.group import ASHA, KABIR

LAUGH = [{"type": "emoji", "count": 1, "emoji": "😂"}]


@pytest.fixture(autouse=True)
def small_slices(group, monkeypatch):
    group.say("hello")
    monkeypatch.setattr(uploads, "_SLICE", 4)


def history(numbers):
    """Kabir's messages, and the live one, all laughed at."""
    old = [said(f"baat {n}", KABIR, NOON - 100 + n, reactions=LAUGH) for n in numbers]
    return telegram(*old, said("hello", reactions=LAUGH))


def upload(group, export):
    table, world = Uploads(group.chat), group.world
    with world.db.transaction():
        key = table.add(Members(group.chat).meet(ASHA).key, ASHA.id, 1, "file", ".json")
    load(world, export, upload=key)
    with world.db.transaction():
        table.finish(key)
    return key


def take_back(group, *keys):
    """Side by side, as the bot does."""
    table = Uploads(group.chat)
    with group.world.db.transaction():
        for key in keys:
            table.take_back(key)
        while unfinished := table.unfinished():
            for each in unfinished:
                table.undo_slice(each.key)


def assert_holds(world, numbers):
    assert logged(world, "text") == [*(f"baat {n}" for n in sorted(numbers)), "hello"]
    assert world.db.value("SELECT count(*) FROM search") == len(numbers) + 1
    assert world.db.value("SELECT count(*) FROM reactions") == len(numbers) + bool(numbers)
    assert bool(world.db.value("SELECT 1 FROM members WHERE name = 'Kabir'")) == bool(numbers)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_what_remains_is_what_the_other_uploads_hold(world, group, order):
    held = {upload(group, history(numbers)): numbers for numbers in (range(10), range(15), range(8, 18))}
    for key in [list(held)[at] for at in order]:
        removed = set(held.pop(key)).difference(*held.values())
        assert Uploads(group.chat).size(key) == len(removed)
        take_back(group, key)
        assert_holds(world, set().union(*held.values()))


def test_two_take_backs_at_once_leave_nothing(world, group):
    take_back(group, upload(group, history(range(2))), upload(group, history(range(40))))
    assert_holds(world, [])


def test_what_an_import_on_the_server_holds_stays(world, group):
    first = upload(group, history(range(10)))
    assert load(world, history(range(2, 15))).added == 5
    take_back(group, first)
    assert_holds(world, range(2, 15))
