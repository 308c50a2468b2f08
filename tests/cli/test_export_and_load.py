import pytest

from gb.store.erasure import Erasure
from gb.store.members import Members
from tests.support.group import ASHA, RAVI

NOTE = {"type": "note", "name": "wifi", "value": "hunter2"}


def incidents(gb, chat=-1):
    return [row["text"] for row in gb.rows("export", f"--chat={chat}") if row["type"] == "incident"]


@pytest.fixture
def lived(gb, world, group, other):
    """A chat with a bit of everything, copied to where `gb` looks."""
    group.say("/yk wifi first-secret")
    group.say("/yk wifi दूसरा\u2028🙂")
    group.send("main nahi gira tha", by=RAVI)
    quote = group.last
    group.say("/r add Ravi ne chappal kho di")
    group.say("/r add", to=quote)
    other.say("/yk gate elsewhere")

    def copy():
        gb.home.mkdir(exist_ok=True)
        gb.database.unlink(missing_ok=True)
        world.db.execute("VACUUM INTO ?", (str(gb.database),))

    return copy


def test_export_holds_one_chats_living_data(gb, world, group, lived):
    group.say("yeh definately sahi hai", by=RAVI)
    world.db.execute(
        "INSERT INTO presses SELECT NULL, c.key, member, 'wrong', 1 FROM corrections c, notes LIMIT 1"
    )
    world.db.execute("INSERT INTO presses SELECT NULL, correction, member, 'right', 2 FROM presses")
    group.say("mita do isko")
    world.db.execute("UPDATE messages SET kind = 'erased' WHERE text = 'mita do isko'")
    lived()
    out, rows = gb("export", "--chat=-100"), gb.rows("export", "--chat=-100")
    assert len(out.splitlines()) == len(rows) and "दूसरा" in out
    assert not any(gone in out for gone in ("first-secret", "elsewhere", "mita do"))
    assert gb.notes(-100) == {"wifi": "दूसरा\u2028🙂"}
    (vote,) = [row for row in rows if row["type"] == "vote"]
    assert (vote["typo"], vote["fix"], vote["vote"], vote["user_id"]) == (
        "definately",
        "definitely",
        "right",
        ASHA.id,
    )
    (message,) = [row for row in rows if row.get("key") == vote["message"]]
    assert (message["text"], message["member"], message["public"]) == (
        "yeh definately sahi hai",
        RAVI.name,
        True,
    )


def test_an_export_loads_back_once(gb, lived, tmp_path):
    lived()
    file = tmp_path / "out"
    gb("export", "--chat=-100", "-o", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert "--force" in gb.fails("export", "--chat=-200", "-o", file)
    assert "1 notes and 2 incidents added" in gb("load", file, "--chat=-1")
    for chat in (-1, -100):
        assert "0 notes and 0 incidents added, 3 already" in gb("load", file, f"--chat={chat}")
    original = [row for row in gb.rows("export", "--chat=-100") if row["type"] != "message"]
    assert gb.rows("export", "--chat=-1") == original and original[-1]["about"] == RAVI.name


def test_an_old_export_does_not_bring_a_forgotten_member_back(gb, world, group, lived, tmp_path):
    lived()
    gb("export", "--chat=-100", "-o", tmp_path / "out")
    with world.db.transaction():
        Erasure(group.chat).member(Members(group.chat).by_user_id(RAVI.id).key, 0)
    lived()
    assert "/forgetme since: 1" in gb("load", tmp_path / "out", "--chat=-100")
    assert "gira" not in gb("export", "--chat=-100")


def test_reminders_are_exported_and_not_loaded(gb, world, group, other, lived, tmp_path):
    group.say("/remind Ravi ko har somvar 9am standup")
    group.say("tickets le lo", by=RAVI)
    group.say("/remind in 20 min", to=group.last)
    other.say("/remind 5pm elsewhere")
    lived()
    rows = gb.rows("export", "--chat=-100")
    quoted, weekly = [row for row in rows if row["type"] == "reminder"]
    assert (weekly["text"], weekly["user_id"], weekly["target_user_id"]) == ("standup", ASHA.id, RAVI.id)
    assert weekly["repeat"] == {"unit": "week", "every": 1, "on": [0]}
    assert (quoted["due"] - quoted["time"], quoted["repeat"]) == (20 * 60, None)
    assert [row["text"] for row in rows if row.get("key") == quoted["message"]] == ["tickets le lo"]
    gb("export", "--chat=-100", "-o", tmp_path / "out")
    assert "1 notes and 2 incidents added" in gb("load", tmp_path / "out", "--chat=-1")
    assert {row["type"] for row in gb.rows("export", "--chat=-1")} == {"note", "incident"}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_plain_text(gb, ending):
    lines = ["\ufeff[2019] Goa wala kaand ", "", "{ajeeb} चप्पल", "[2019] Goa  wala kaand"]
    gb("load", gb.file(ending.join(lines), "kaand.txt"), "--chat=-1")
    assert incidents(gb) == ["[2019] Goa wala kaand", "{ajeeb} चप्पल"]


def test_another_value_is_never_lost_silently(gb):
    gb.remember("WiFi", "old")
    file = gb.file([NOTE | {"name": "gate"}, NOTE])
    assert "Line 2: the chat's note 'wifi' has another value" in gb.fails("load", file, "--chat=-1")
    assert gb.notes() == {"WiFi": "old"}
    assert "kept as they were: 1" in gb("load", file, "--chat=-1", "--keep")
    assert gb.notes() == {"WiFi": "old", "gate": "hunter2"}
    assert "replaced: 1" in gb("load", file, "--chat=-1", "--replace")
    assert gb.notes() == {"wifi": "hunter2", "gate": "hunter2"}


@pytest.mark.parametrize(
    "line, words",
    [
        (b'{"type": "note", "name": "a"', "JSON object"),
        (b"[" * 100_000, "JSON object"),
        (b'{"type": ["note"]}', '"type"'),
        (b'{"type": "note", "name": "pin", "value": 1234}', "in quotes"),
        (b'{"type": "note", "name": "A", "value": "other"}', "on line 1"),
        (b'{"type": "note", "name": "%b", "value": "v"}' % (b"n" * 65), "limit is 64"),
        (b'{"type": "incident", "text": "%b"}' % (b"n" * 1001), "limit is 1,000"),
        (b'{"type": "incident", "text": "\\ud83d"}', "broken character"),
        (b'{"type": "incident", "text": "caf\xe9"}', "UTF-8"),
        (b'{"type": "incident", "text": "x", "time": "kal"}', "whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_nothing_is_loaded(gb, line, words):
    error = gb.fails("load", gb.file(b'{"type": "note", "name": "a", "value": "v"}\n\n' + line), "--chat=-1")
    assert "Line 3: " in error and words in error
    assert "no chat" in gb.fails("export", "--chat=-1")


@pytest.mark.parametrize(
    "text", ['Hamare notes\n{"type": "incident", "text": "x"}', '[\n  {\n  "a": 1}]', "\n"]
)
def test_other_files_are_not_taken_for_incidents(gb, text):
    gb.fails("load", gb.file(text, "file.txt"), "--chat=-1")
    assert "no chat" in gb.fails("export", "--chat=-1")


@pytest.mark.parametrize("kind", ["note", "incident"])
def test_the_chats_limits_hold(gb, kind):
    rows = [{"type": kind, "name": f"n{n}", "value": "v", "text": f"kaand {n}"} for n in range(1001)]
    assert "Line 1001: a chat can have 1,000" in gb.fails("load", gb.file(rows), "--chat=-1")
    gb("load", gb.file(rows[:999]), "--chat=-1")
    assert "Line 3: a chat can have 1,000" in gb.fails("load", gb.file(rows[998:]), "--chat=-1")
    assert len(gb.rows("export", "--chat=-1")) == 999
    gb("load", gb.file(rows[:1000]), "--chat=-1")
    assert len(gb.rows("export", "--chat=-1")) == 1000
