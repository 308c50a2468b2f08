import os

import pytest

from tests.support.group import KABIR, MEERA, RAVI


@pytest.fixture(autouse=True)
def same_home(gb, world):
    gb.home = world.home


@pytest.fixture
def exported(gb, tmp_path_factory):
    def export():
        path = tmp_path_factory.mktemp("export") / "rows.jsonl"
        gb("export", "--chat=-100", "-o", path)
        return path

    return export


def entries(gb, chat=-100):
    rows = gb.rows("export", f"--chat={chat}")
    return sorted(row.get("value") or row["text"] for row in rows if row["type"] in ("note", "incident"))


def test_what_was_made_from_an_erased_message_stays_out(gb, group, exported):
    regretted = []
    for line in ("/yk wifi tigerlily", "/r add chappal kho di", "main nahi gira", "gali 4"):
        group.say(line, RAVI)
        regretted.append(group.last)
    group.say("/r add", MEERA, to=regretted[2])
    group.say("/yk pata", MEERA, to=regretted[3])
    group.say("/yk gate 4411", RAVI)
    file = exported()
    assert len(entries(gb)) == 5
    for message in regretted:
        group.say("/mita", RAVI, to=message)
    assert "/forgetme since: 4" in gb("load", file, "--chat=-100")
    assert entries(gb) == ["4411"]


def test_a_note_of_a_forgotten_members_words_stays_out(gb, group, exported):
    group.say("gali 4", RAVI)
    group.say("/yk pata", MEERA, to=group.last)
    file = exported()
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)
    gb("load", file, "--chat=-100")
    assert entries(gb) == []


def test_loaded_rows_belong_to_members_who_join_later(gb, world, group, other, exported):
    group.say("/yk wifi tigerlily", RAVI)
    gb("load", exported(), "--chat=-200")
    rows = [
        {"type": "note", "name": "gate", "value": "4411", "member": "Meera"},
        {"type": "note", "name": "pata", "value": "gali 4", "user_id": KABIR.id},
    ]
    gb("load", gb.file(rows), "--chat=-200")
    for person in (RAVI, MEERA, KABIR):
        other.say("hi", person)
    owners = {row["name"]: row["user_id"] for row in gb.rows("export", "--chat=-200") if "value" in row}
    assert owners == {"wifi": RAVI.id, "gate": MEERA.id, "pata": KABIR.id}


def test_an_erased_chat_takes_only_newer_rows_unless_forced(gb, world, group, exported):
    group.say("/yk wifi tigerlily")
    dated, undated = exported(), gb.file("chappal kho di", "kaand.txt")
    os.utime(undated, (world.now, world.now))
    group.say("/erasechat")
    group.press("Haan")
    for file in (dated, undated):
        code, _, error = gb._run("load", file, "--chat=-100")
        assert code and "erased this chat" in error and "--force" in error
    gb("load", gb.file([{"type": "incident", "text": "naya", "time": int(world.now) + 1}]), "--chat=-100")
    gb("load", dated, "--chat=-100", "--force")
    assert entries(gb) == ["naya", "tigerlily"]


def test_a_spoiler_stays_one(gb):
    rows = [{"type": "note", "name": "end", "value": "x"}, {"type": "incident", "text": "y"}]
    gb("load", gb.file([row | {"spoiler": True} for row in rows]), "--chat=-1")
    assert [row["spoiler"] for row in gb.rows("export", "--chat=-1")] == [True, True]
