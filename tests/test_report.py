import json
import os
import subprocess
import sys
import time
from zipfile import ZipFile

from tests.support.cli import Shell

EXPORT = """13/05/24, 21:15 - Ravi: shit yaar, biryani khatam 😂
13/05/24, 21:16 - <b>Asha: biryani kal mangaate hain https://x.in
"""


def test_a_report_from_an_export_stores_nothing(tmp_path):
    gb, export, page = Shell(tmp_path / "home"), tmp_path / "chat.txt", tmp_path / "out.html"
    export.write_text(EXPORT, encoding="utf-8")
    assert gb("report", export, "-o", page) == f"{page}\n"
    html = page.read_text(encoding="utf-8")
    assert "biryani" in html and "&lt;b&gt;Asha" in html and "<b>Asha" not in html
    assert not gb.home.exists()
    assert "overwrite" in gb.fails("report", export, "-o", export)


def test_a_report_of_a_stored_chat_holds_no_secret(tmp_path):
    gb = Shell(tmp_path / "home")
    gb("chat", "--as", "Ravi", stdin="biryani biryani\n/yk wifi zebrasecret\n/yd wifi\n")
    html = gb("report", "--chat=0", "-o", "-")
    assert "biryani" in html and "zebrasecret" not in html
    assert "--chat" in gb.fails("report")


def test_days_end_where_the_export_ends(tmp_path):
    export = tmp_path / "chat.txt"
    export.write_text("01/01/24, 10:00 - Purana: hello\n" + EXPORT, encoding="utf-8")
    html = Shell(tmp_path / "home")("report", export, "--days", 30, "-o", "-")
    assert "13 May 2024" in html and "Purana" not in html


def test_a_telegram_export_keeps_its_own_clock(tmp_path):
    message = {"id": 1, "type": "message", "from": "Ravi", "from_id": "user2", "text": "hello"}
    message |= {"date": "2024-05-13T21:15:00", "date_unixtime": "1715649300"}
    export = tmp_path / "result.json"
    export.write_text(json.dumps({"name": "NY", "type": "private_group", "id": 5, "messages": [message]}))
    html = Shell(tmp_path / "home")("report", export, "-o", "-")
    assert "Ghante UTC-04:00 ke" in html and "<b>21:00</b>" in html and "13 May 2024" in html


def test_an_iphone_zip_gives_the_title(tmp_path):
    export = tmp_path / "WhatsApp Chat - Goa Gang.zip"
    with ZipFile(export, "w") as archive:
        archive.writestr("_chat.txt", "[13/05/24, 21:15:00] Ravi: chalo\n")
    assert "<h1>Goa Gang</h1>" in Shell(tmp_path / "home")("report", export, "-o", "-")


def test_a_stopped_report_leaves_no_copy_of_the_export(tmp_path):
    export, scratch = tmp_path / "chat.txt", tmp_path / "scratch"
    export.write_text(EXPORT, encoding="utf-8")
    scratch.mkdir()
    command = [sys.executable, "-m", "gb", "report", export, "-o", "-"]
    env = os.environ | {"GB_HOME": str(tmp_path / "home"), "TMPDIR": str(scratch)}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as report:
        while not list(scratch.glob("*/*.sqlite3")):
            assert report.poll() is None
            time.sleep(0.01)
        report.terminate()
    assert not list(scratch.iterdir())


def test_a_report_does_not_overwrite_the_database(tmp_path):
    gb = Shell(tmp_path / "home")
    gb("chat", stdin="biryani\n")
    assert "own database" in gb.fails("report", "--chat=0", "-o", gb.home / "gb.sqlite3")
    assert "biryani" in gb("export", "--chat=0")
