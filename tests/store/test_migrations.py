"""A database's version is how many migrations it has had, so their numbers only give the order."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from hashlib import sha256

import pytest

from gb.store import database
from gb.store.database import MIGRATIONS, Database
from tests.test_release_0_1 import FIXTURE

RELEASED = {"0001.sql": "f86d6041eec6e5c9d1b1939a6357addd019d05f4e9eabb73a10055269f105833"}


def test_released_migrations_are_unchanged_and_come_first():
    first = MIGRATIONS[: len(RELEASED)]
    assert {path.name: sha256(path.read_text("utf-8").encode()).hexdigest() for path in first} == RELEASED


def test_each_migration_has_its_own_number():
    numbers = Counter(path.stem.partition("_")[0] for path in MIGRATIONS)
    assert not [n for n, files in numbers.items() if files > 1 or len(n) != 4 or not n.isdigit()]


@pytest.mark.parametrize("path", MIGRATIONS, ids=lambda path: path.name)
def test_the_last_statement_has_its_semicolon_or_it_would_not_run(path):
    assert sqlite3.complete_statement(path.read_text("utf-8"))


@pytest.mark.parametrize("released", [False, True])
def test_numbers_may_have_gaps(tmp_path, monkeypatch, released):
    if released:
        shutil.unpack_archive(FIXTURE, tmp_path)
    first, second = tmp_path / "9010_mugs.sql", tmp_path / "9050_one_mug.sql"
    first.write_text("CREATE TABLE mugs (size);\n")
    second.write_text("INSERT INTO mugs VALUES (1);\n")
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, first, second])
    for _ in range(2):
        with closing(Database(tmp_path / "gb.sqlite3")) as db:
            assert db.column("SELECT size FROM mugs") == [1]
            assert bool(db.value("SELECT 1 FROM notes")) == released
