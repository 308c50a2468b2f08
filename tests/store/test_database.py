import pytest

from gb.errors import GBError
from gb.store.chats import Chats
from gb.store.database import Database


def test_a_rollback_also_empties_the_cache(tmp_path):
    db = Database(tmp_path / "db")
    with pytest.raises(ZeroDivisionError), db.transaction():
        Chats(db).open(-1, "Dost", "UTC")
        raise ZeroDivisionError
    assert Chats(db).find(-1) is None


def test_another_processes_write_is_seen(tmp_path):
    first, second = Database(tmp_path / "db"), Database(tmp_path / "db")
    with first.transaction():
        assert Chats(first).find(-1) is None
    Chats(second).open(-1, "Dost", "UTC")
    with first.transaction():
        assert Chats(first).find(-1).title == "Dost"


def test_a_newer_database_is_refused_untouched(tmp_path):
    db = Database(tmp_path / "db")
    db.execute("PRAGMA user_version = 999")
    db.close()
    before = db.path.read_bytes()
    with pytest.raises(GBError, match="newer GB"):
        Database(db.path)
    assert db.path.read_bytes() == before
