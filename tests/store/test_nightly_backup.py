import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from gb.store import backups, nightly_backup
from tests.support.process import GBProcess
from tests.support.telegram import FakeTelegram


@pytest.fixture
def later(world, monkeypatch):
    """Lets hours pass on a bot that backs itself up, and gives the nightly backups, oldest first."""
    monkeypatch.setattr(nightly_backup, "monotonic", lambda: world.now)
    monkeypatch.setattr(nightly_backup, "_enabled", {})
    nightly = nightly_backup.enable(world.home, "Asia/Kolkata")

    def wait(hours):
        world.now += hours * 3600
        # As in a tick, which holds the write lock.
        with world.db.transaction():
            nightly_backup.run(world.db, world.home, world.now)
            if nightly.thread:
                nightly.thread.join()
        return [path for _, path in sorted(backups.nightlies(world.home).items())]

    return wait


def test_one_a_night_and_the_last_three_are_kept(world, group, later):
    (world.home / "voices" / "added" / "kavi").mkdir(parents=True)
    (world.home / "voices" / "added" / "kavi" / "voice.npz").write_text("weights")
    group.say("/yk gate 12")
    assert [len(later(hours)) for hours in (0, 1, 12, 1, 23, 1, 24)] == [0, 1, 1, 2, 2, 3, 3]
    with closing(sqlite3.connect(later(0)[-1])) as copy:
        assert copy.execute("SELECT value, piece FROM notes, packed_voices").fetchall() == [
            ("12", b"weights")
        ]
    assert len(later(7 * 24)) == 1


def test_a_short_disk_is_skipped_with_a_warning(world, later, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**8))
        assert not later(1) and not later(0.1) and caplog.text.count("backup was skipped") == 1
    assert later(1)


def test_what_a_killed_backup_left_is_cleared(world, later):
    (world.home / "backups").mkdir()
    (world.home / "backups" / f"auto-{int(world.now)}-nightly.sqlite3.x1.partial").write_text("half")
    assert later(1) == list((world.home / "backups").iterdir())


def test_only_gb_run_backs_itself_up(world, tmp_path):
    nightly_backup.run(world.db, world.home, world.now)
    assert not (world.home / "backups").exists()
    at_once = "from gb.store import nightly_backup; nightly_backup.SETTLE_SECONDS = 0"
    with FakeTelegram() as telegram, GBProcess(tmp_path / "run", telegram, patch=at_once) as bot:
        bot.start().until(lambda: backups.nightlies(bot.home), "nightly backup")
