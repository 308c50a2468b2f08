"""A damaged page of the database stops GB, wherever it is met."""

import pytest

from tests.support.process import GBProcess
from tests.support.telegram import RAVI, FakeTelegram


@pytest.mark.parametrize(("table", "text"), [("reminders", "namaste"), ("gaalis", "/a")])
def test_gb_stops_and_says_so(tmp_path, table, text):
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[-1]) as gb:
        telegram.say(-1, RAVI, "oh shit")
        gb.start().settle()
        gb.stop()
        gb.write("PRAGMA wal_checkpoint(TRUNCATE)")
        [size] = gb.rows("PRAGMA page_size")
        pages = gb.rows(f"SELECT rootpage FROM sqlite_schema WHERE tbl_name = '{table}' AND rootpage")
        with (gb.home / "gb.sqlite3").open("r+b") as file:
            for page in pages:
                file.seek((page - 1) * size)
                file.write(bytes(size))
        telegram.say(-1, RAVI, text)
        gb.launch()
        assert gb.wait() != 0
        assert "database is damaged" in gb.stderr
