import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from filelock import FileLock

from gb.store import backups, database
from gb.store.database import Database
from tests.support.process import GBProcess
from tests.support.telegram import RAVI, FakeTelegram
from tests.test_release_0_1 import FIXTURE

DAY = 86400


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def damage(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SPOILERS = {
    "page": damage,
    "cut": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "text": lambda path: path.write_text("not a database\n" * 100),
    "empty": lambda path: path.write_bytes(b""),
    "newer": lambda path: sql(path, "PRAGMA user_version = 999"),
}


@pytest.fixture
def saved(gb, tmp_path):
    gb.remember("wifi", "old")
    gb("backup", tmp_path / "saved #1?.db")
    gb.remember("wifi", "new")
    return tmp_path / "saved #1?.db"


def automatic(gb):
    return sorted((gb.home / "backups").glob("*"))


def test_backup_of_a_running_bot_then_restore_after_a_crash(gb, tmp_path):
    file = tmp_path / "copy"
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[-1, -2]) as bot:
        bot.start()
        telegram.ask(-1, RAVI, "/yk wifi before")
        gb("backup", file)
        assert "GB is running" in gb.fails("restore", file)
        telegram.ask(-2, RAVI, "/yk gate after")
    assert file.stat().st_mode & 0o777 == 0o600 and list(tmp_path.glob("copy*")) == [file]
    assert (gb.home / "gb.sqlite3-wal").stat().st_size
    gb("restore", file)
    assert gb.notes() == {"wifi": "before"}
    assert sql(gb.database, "SELECT name FROM notes") == [("wifi",)]
    assert sql(gb.database, "SELECT * FROM outbox") == []
    gb("restore", *automatic(gb))
    assert gb.notes(-2) == {"gate": "after"}


def test_backup_overwrites_only_when_told(gb, saved, tmp_path):
    before = saved.read_bytes()
    assert "--force" in gb.fails("backup", saved)
    assert "own database" in gb.fails("backup", gb.database, "--force")
    assert "no folder" in gb.fails("backup", tmp_path / "missing" / "file")
    assert saved.read_bytes() == before
    gb("backup", saved, "--force")
    for path in (saved, gb("backup", tmp_path).strip()):
        assert sql(path, "SELECT value FROM notes WHERE retired IS NULL") == [("new",)]


def test_a_damaged_database_never_replaces_a_good_backup(gb, saved, tmp_path):
    before = saved.read_bytes()
    damage(gb.database)
    error = gb.fails("backup", saved, "--force")
    assert "gb doctor" in error and "gb restore" in error
    assert saved.read_bytes() == before and not list(tmp_path.glob("*.partial*"))


def test_backup_makes_no_database(gb, tmp_path):
    assert "no database" in gb.fails("backup", tmp_path / "copy")
    assert not gb.home.exists()


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_backup_is_refused(gb, saved, how):
    SPOILERS[how](saved)
    before = gb.database.read_bytes()
    assert ("newer GB" if how == "newer" else "damaged") in gb.fails("restore", saved)
    assert gb.database.read_bytes() == before and not automatic(gb)
    assert not list(gb.home.glob("*.partial*"))


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_database_is_replaced_and_kept(gb, saved, how):
    SPOILERS[how](gb.database)
    before = gb.database.read_bytes()
    gb("restore", saved)
    assert gb.notes() == {"wifi": "old"}
    assert automatic(gb)[0].read_bytes()[100:] == before[100:]


def test_a_journal_left_without_its_database_is_not_played(gb, saved):
    with closing(Database(gb.database)) as db:
        db.execute("UPDATE notes SET value = 'stale'")
        journal = (gb.home / "gb.sqlite3-wal").read_bytes()
    gb.database.unlink()
    (gb.home / "gb.sqlite3-wal").write_bytes(journal)
    gb("restore", saved)
    assert gb.notes() == {"wifi": "old"}


def test_restore_refuses_a_database_in_use(gb, saved):
    with closing(Database(gb.database)):
        assert "has the database open" in gb.fails("restore", saved)
    assert "itself" in gb.fails("restore", gb.database)
    assert gb.notes() == {"wifi": "new"}


def test_commands_refuse_a_newer_database_untouched(gb, saved, tmp_path):
    SPOILERS["newer"](gb.database)
    before, text = gb.database.read_bytes(), gb.file("kal milte hain yaar sab log\n", "a.txt")
    export = gb.file("31/12/2024, 10:00 - Ravi: chalo\n", "chat.txt")
    commands = [["chats"], ["backup", tmp_path / "copy"]]
    commands += [[name, "--chat=-1"] for name in ("stats", "export", "check", "report")]
    commands += [
        ["load", text, "--chat=-1"],
        ["import", export, "--chat=-1"],
        ["merge", "a", "b", "--chat=-1"],
    ]
    for command in commands:
        assert "newer GB" in gb.fails(*command)
    with FakeTelegram() as telegram:
        assert "newer GB" in GBProcess(tmp_path, telegram).command("run").stderr
    assert gb.database.read_bytes() == before and not automatic(gb)


@pytest.fixture
def upgrade(gb, monkeypatch):
    def add(*scripts):
        files = [gb.file(script, f"{n}.sql") for n, script in enumerate(scripts)]
        monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS + files)

    gb.remember("wifi", "old")
    assert not automatic(gb)
    return add


def test_a_migration_is_backed_up_first(gb, upgrade):
    version = len(database.MIGRATIONS)
    upgrade("UPDATE notes SET value = 'migrated';\n")
    assert gb.notes() == gb.notes() == {"wifi": "migrated"}
    (kept,) = automatic(gb)
    assert sql(kept, "SELECT value, user_version FROM notes, pragma_user_version") == [("old", version)]
    assert kept.stat().st_mode & 0o777 == 0o600


def test_a_failed_migration_leaves_the_database_whole_and_one_backup(gb, upgrade):
    version = len(database.MIGRATIONS)
    upgrade("DELETE FROM notes;\n", "DROP TABLE incidents;\nDROP TABLE missing;\n")
    for _ in range(3):
        assert "no such table" in gb.fails("chats")
    assert sql(gb.database, "SELECT value, user_version FROM notes, pragma_user_version") == [
        ("old", version)
    ]
    assert sql(gb.database, "SELECT * FROM incidents") == [] and len(automatic(gb)) == 1


def test_no_migration_under_a_running_bot(gb, upgrade):
    upgrade("UPDATE notes SET value = 'migrated';\n")
    with FileLock(gb.home / "run.lock"):
        assert "Restart the bot" in gb.fails("chats")
    assert sql(gb.database, "SELECT value FROM notes") == [("old",)] and not automatic(gb)
    assert gb.notes() == {"wifi": "migrated"}


def test_a_bot_that_finds_the_schema_changed_stops_and_confirms_nothing(tmp_path):
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[-1]) as bot:
        bot.start()
        telegram.ask(-1, RAVI, "/yk wifi before")
        bot.settle()
        bot.rows("PRAGMA user_version = 999")
        telegram.say(-1, RAVI, "/yk gate after")
        assert bot.wait() and telegram.unconfirmed == 1 and "another version of GB" in bot.output


def test_an_old_sqlite_is_named(gb, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "needs SQLite" in gb.fails("chats")


def test_added_voices_come_back_and_waiting_jobs_do_not(gb, tmp_path):
    shutil.unpack_archive(FIXTURE, gb.home)
    voice, file = gb.home / "voices" / "added" / "kavi", tmp_path / "copy.sqlite3"
    before = {path.name: path.read_bytes() for path in voice.iterdir()}
    gb("backup", file)
    assert "Voices" not in gb("restore", file)
    (voice / "style.npz").write_text("torn")
    assert "Voices brought back: kavi" in gb("restore", file)
    shutil.rmtree(gb.home)
    assert "no database to replace" in gb("restore", file)
    assert {path.name: path.read_bytes() for path in voice.iterdir()} == before
    assert not sql(
        gb.database, "SELECT 1 FROM jobs UNION SELECT 1 FROM sqlite_schema WHERE name LIKE 'packed%'"
    )


def test_a_restore_says_whether_opt_outs_hold(gb, saved):
    sql(gb.database, "INSERT INTO members (chat, user_id, name, quiet) SELECT key, 5, 'Zoya', 1 FROM chats")
    assert "stays so" in gb("restore", saved)
    assert sql(gb.database, "SELECT user_id FROM members WHERE quiet") == [(5,)]
    SPOILERS["text"](gb.database)
    assert "could not be read" in gb("restore", saved)


def test_no_migration_without_its_backup(gb, upgrade):
    upgrade("DELETE FROM notes;\n")
    (gb.home / "backups").write_text("in the way")
    assert "backups" in gb.fails("chats")
    assert sql(gb.database, "SELECT value FROM notes") == [("old",)]


def test_only_automatic_backups_expire(gb, saved):
    backups.expire(gb.home, time.time())
    gb("restore", saved)
    gb("backup", gb.home / "backups" / "mine.sqlite3")
    backups.expire(gb.home, time.time() + 7 * DAY - 60)
    assert len(automatic(gb)) == 2
    backups.expire(gb.home, time.time() + 7 * DAY)
    assert [path.name for path in automatic(gb)] == ["mine.sqlite3"]
