import json
from io import StringIO

from gb.adapters.terminal import Terminal
from tests.support.cli import Shell
from tests.support.group import World

WHATSAPP = """13/01/2026, 10:00 - Ravi Kumar: the zebra is here
13/01/2026, 10:01 - Asha Rao: hello
13/01/2026, 10:02 - Asha Sen: hello
"""


def test_a_chat_in_an_export_has_its_history_and_members_and_stores_nothing(tmp_path):
    export, scratch, gb = tmp_path / "chat.txt", tmp_path / "scratch", Shell(tmp_path / "home")
    export.write_text(WHATSAPP)
    scratch.mkdir()
    lines = [
        ":as ravi",
        "",
        "x" * 5000,
        ":as",
        ":as Asha",
        "/dhoond zebra",
        "/naam me = Chintu",
        "/naam Ravi",
    ]
    rows = gb.rows("chat", export, "--json", stdin="\r\n".join(lines), env={"TMPDIR": str(scratch)})
    assert rows[:5] == [{"replies": []}] * 5
    [found], _, [listed] = (row["replies"] for row in rows[5:])
    assert "is here" in found["text"]
    assert listed == {"text": "Ravi Kumar: Chintu", "kind": "answer", "buttons": [], "picture": None}
    assert not gb.home.exists() and not list(scratch.iterdir())


def test_no_daily_post_passes_for_an_answer(tmp_path, engine, capsys, monkeypatch):
    world = World(tmp_path, engine, listed=(0,))
    world.group(0).say("shit")
    world.now += 7 * 86400 - 3600
    monkeypatch.setattr("sys.stdin", StringIO("shit\n\n"))
    Terminal(world.bot, "Ravi", as_json=True).run()
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [{"replies": []}] * 2
    world.db.close()
