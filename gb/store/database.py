"""The SQLite connection: opening, migrating, transactions, and a cache of what was read."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from gb.errors import GBError
from gb.store import backups

T = TypeVar("T")

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
OLDEST_SQLITE = (3, 33)
_CACHE_ENTRIES = 10_000

_PASSING = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
}


def may_pass(error: BaseException) -> bool:
    """Whether an error is temporary: another writer or the disk is in the way, so a retry can work."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING


def refuse_newer(path: Path, version: int) -> None:
    if version > len(MIGRATIONS):
        raise GBError(f"{path} was written by a newer GB. Upgrade GB, or restore an older backup.")


def refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise GBError(
            f"GB needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Upgrade the system's SQLite, or use a Python that brings a newer one."
        )


def hold_run_lock(home: Path, refusal: str) -> AbstractContextManager[object]:
    """Take the lock that the running bot holds, or raise `refusal`. Its holder may take it again."""
    # Imported late: it brings in asyncio and ssl, which no child process needs.
    from filelock import FileLock, Timeout

    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        return FileLock(home / "run.lock", is_singleton=True).acquire(blocking=False)
    except Timeout:
        raise GBError(refusal) from None


class Database:
    """A connection to GB's SQLite file, with a cache of what was read from it."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        refuse_old_sqlite()
        self.path = path
        self._schema: int | None = None
        self._cache: dict[Hashable, Any] = {}
        self._version = -1
        self._shred = False
        self._postponed: dict[Callable[[Database, dict[int, Any]], None], dict[int, Any]] = {}
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=60, cached_statements=256)
        self.execute = self._connection.execute
        self.executemany = self._connection.executemany
        try:
            if read_only:
                self.execute("PRAGMA query_only = ON")
            else:
                self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        refuse_newer(self.path, self.value("PRAGMA user_version"))
        self.execute("PRAGMA journal_mode = WAL")
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA secure_delete = ON")
        self.execute("PRAGMA journal_size_limit = 16777216")
        if self.value("PRAGMA user_version") < len(MIGRATIONS):
            self._migrate()
        self.execute("PRAGMA foreign_keys = ON")
        self._schema = len(MIGRATIONS)

    def _migrate(self) -> None:
        # Imported late, since the index's module imports this one.
        from gb.store.search import terms_of_stored_message

        with ExitStack() as until_committed, self.transaction():
            # Read again under the lock, since another process may have got here first.
            version = self.value("PRAGMA user_version")
            if version >= len(MIGRATIONS):
                return
            if version:
                refusal = (
                    "An older GB is running, and its database cannot be upgraded under it. "
                    "Restart the bot, then run this again. Nothing was changed."
                )
                until_committed.enter_context(hold_run_lock(self.path.parent, refusal))
                backups.before_migration(self.path, version)
            self._connection.create_function("search_terms", 3, terms_of_stored_message)
            # All in one transaction, so that after a failure the older GB can still use the database.
            # Statement by statement, because `executescript` would commit.
            for migration in MIGRATIONS[version:]:
                statement = ""
                for line in migration.read_text(encoding="utf-8").splitlines(keepends=True):
                    statement += line
                    if sqlite3.complete_statement(statement):
                        self.execute(statement)
                        statement = ""
            self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def disposable(self) -> None:
        """Trade durability for speed, in a database that is about to be deleted."""
        self.execute("PRAGMA synchronous = OFF")

    def never_wait(self) -> None:
        """Fail at once when another process is writing, for a caller with better things to do than wait."""
        self.execute("PRAGMA busy_timeout = 0")

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        try:
            self.refresh()
            yield
            while self._postponed:
                write, rows = self._postponed.popitem()
                write(self, rows)
            self.execute("COMMIT")
        except BaseException:
            self._postponed.clear()
            self._cache.clear()
            self._connection.rollback()
            raise
        if self._shred:
            self._empty_journal()

    @contextmanager
    def undone_on(self, error: type[Exception]) -> Iterator[None]:
        """Take back the changes made inside, if they end in this error."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except error:
            self.execute("ROLLBACK TO part")
            self._cache.clear()
            raise
        finally:
            if self._connection.in_transaction:
                self.execute("RELEASE part")

    def postpone(self, write: Callable[["Database", dict[int, T]], None], key: int, value: T) -> None:
        """Collect rows for one call of `write` just before the commit. A key's last value wins."""
        self._postponed.setdefault(write, {})[key] = value

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make the reads inside see the database at one moment."""
        self.execute("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    def end_snapshot(self) -> None:
        """Leave a `snapshot` early, before a long wait. While it lasts, the write-ahead log only grows."""
        self._connection.rollback()

    def shred(self) -> None:
        """After the commit, also clear deleted text out of the write-ahead log."""
        self._shred = True

    def _empty_journal(self) -> None:
        # A reader can be in the way. Then the next commit tries again, instead of making chat wait.
        wait = self.value("PRAGMA busy_timeout")
        self.execute("PRAGMA busy_timeout = 0")
        try:
            self._shred = bool(self.value("PRAGMA wal_checkpoint(TRUNCATE)"))
        except sqlite3.OperationalError:
            self._shred = True
        finally:
            self.execute(f"PRAGMA busy_timeout = {wait}")

    def value(self, sql: str, *args: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(sql, args).fetchone()
        return row[0] if row else None

    def column(self, sql: str, *args: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, args)]

    def one(self, kind: Callable[..., T], sql: str, *args: object) -> T | None:
        """The first row as a `kind`, or None."""
        row = self.execute(sql, args).fetchone()
        return kind(*row) if row else None

    def all(self, kind: Callable[..., T], sql: str, *args: object) -> list[T]:
        return [kind(*row) for row in self.execute(sql, args)]

    def changed(self, sql: str, *args: object) -> bool:
        """Run a statement, and say whether it changed any row."""
        return self.execute(sql, args).rowcount > 0

    def fact(self, name: str) -> Any:
        """A value that belongs to the bot and to no chat, or None."""
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))

    def insert(self, sql: str, *args: object) -> int:
        return self.execute(sql, args).lastrowid or 0

    def refresh(self) -> None:
        """Empty the cache if another process has written."""
        version = self.value("PRAGMA data_version")
        if version != self._version:
            if self._schema and self.value("PRAGMA user_version") != self._schema:
                # The same kind of error as damage, so that the bot stops and confirms nothing.
                raise sqlite3.DatabaseError("another version of GB changed it while this one ran")
            self._version = version
            self._cache.clear()

    def cached(self, key: Hashable, load: Callable[[], T]) -> T:
        try:
            value: T = self._cache[key]
        except KeyError:
            if len(self._cache) >= _CACHE_ENTRIES:
                self._cache.clear()
            value = self._cache[key] = load()
        return value

    def uncache(self, *keys: Hashable) -> None:
        """Drop these entries, or with none named, all."""
        if not keys:
            self._cache.clear()
        for key in keys:
            self._cache.pop(key, None)

    def references(self, table: str) -> list[tuple[str, str]]:
        """Return each (table, column) that has a foreign key to this table."""
        return self.execute(
            """SELECT t.name, k."from" FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
            WHERE t.type = 'table' AND k."table" = ?""",
            (table,),
        ).fetchall()

    def absorb(self, table: str, *, keep: int, drop: int) -> None:
        """Point every reference to the row `drop` at the row `keep`, then delete `drop`."""
        for child, column in self.references(table):
            self.execute(f"UPDATE OR IGNORE {child} SET {column} = ? WHERE {column} = ?", (keep, drop))
        self.execute(f"DELETE FROM {table} WHERE key = ?", (drop,))
        self.uncache()
