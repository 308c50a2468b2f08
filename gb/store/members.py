"""The people of one chat."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from gb.language.tokens import tokenise
from gb.messages import GB, Mention, Part, Person
from gb.store.chats import ChatTable
from gb.store.erasure import Erasure

_COLUMNS = "key, user_id, name, username, quiet, gender, forgotten, uncorrected"


class Member(NamedTuple):
    key: int
    user_id: int | None
    name: str
    username: str | None
    #: Used /chup.
    quiet: bool
    gender: str | None
    #: When they used /forgetme.
    forgotten: int | None
    #: Used /chup spelling.
    uncorrected: bool

    @property
    def is_gb(self) -> bool:
        return self.user_id == GB.id

    def mention(self) -> Part:
        return Mention(self.name, self.user_id) if self.user_id and self.user_id > 0 else self.name


class Obstacle(Enum):
    SAME = "those names are already one member"
    GB = "GB cannot be merged with anyone"
    ACCOUNTS = "those are different Telegram accounts, and a member can have only one"


class CannotMerge(Exception):
    def __init__(self, reason: Obstacle) -> None:
        self.reason = reason


class Members(ChatTable):
    def meet(self, person: Person, *, rename: bool = True) -> Member:
        """The member for this person, made if they are new. Their name follows Telegram's if `rename`."""
        member = self.by_user_id(person.id)
        if member and (not rename or (member.name, member.username) == (person.name, person.username)):
            return member
        if person.username:
            # Usernames change hands.
            self.db.execute(
                "UPDATE members SET username = NULL WHERE chat = ? AND username = ? COLLATE NOCASE",
                (self.chat, person.username),
            )
        self.db.execute(
            """INSERT INTO members (chat, user_id, name, username) VALUES (?, ?, ?, ?)
            ON CONFLICT (chat, user_id) DO UPDATE SET name = excluded.name, username = excluded.username""",
            (self.chat, person.id, person.name, person.username),
        )
        self.db.uncache(("member", self.chat, person.id), ("names", self.chat))
        return self.meet(person, rename=False)

    def meet_alias(self, name: str) -> Member:
        """The member whom an export knows only by this name, made if they are new."""
        while (member := self.by_alias(name)) is None:
            key = self.db.insert("INSERT INTO members (chat, name) VALUES (?, ?)", self.chat, name)
            self.db.execute("INSERT INTO aliases VALUES (?, ?, ?)", (self.chat, name, key))
            self.db.uncache(("alias", self.chat, name), ("names", self.chat))
        return member

    def by_alias(self, name: str) -> Member | None:
        sql = "SELECT member FROM aliases WHERE chat = ? AND name = ?"
        key = self.db.cached(("alias", self.chat, name), lambda: self.db.value(sql, self.chat, name))
        return self.by_key(key) if key else None

    def aliases(self, key: int) -> list[str]:
        return self.db.column("SELECT name FROM aliases WHERE member = ? AND chat = ?", key, self.chat)

    def by_user_id(self, user_id: int) -> Member | None:
        return self.db.cached(("member", self.chat, user_id), lambda: self._one("user_id", user_id))

    def _one(self, column: str, value: int) -> Member | None:
        row = self.db.execute(
            f"SELECT {_COLUMNS} FROM members WHERE chat = ? AND {column} = ?", (self.chat, value)
        ).fetchone()
        return Member(*row) if row else None

    def by_key(self, key: int) -> Member | None:
        return self._one("key", key)

    def all(self) -> list[Member]:
        rows = self.db.execute(f"SELECT {_COLUMNS} FROM members WHERE chat = ? ORDER BY key", (self.chat,))
        return [Member(*row) for row in rows]

    def named(self, name: str) -> list[Member]:
        """Whoever best fits an @username, a full name or one word of a name."""
        wanted = " ".join(name.casefold().split())
        members = self.all()
        by_username = [m for m in members if m.username and m.username.casefold() == wanted.removeprefix("@")]
        if by_username and wanted.startswith("@"):
            return by_username
        wanted = wanted.removeprefix("@")
        return (
            [m for m in members if m.name.casefold() == wanted]
            or by_username
            or [m for m in members if any(token.word == wanted for token in tokenise(m.name))]
        )

    def labels(self) -> dict[int, str]:
        """A name for each member's key that no other member has."""
        members = sorted(self.all(), key=lambda member: not member.is_gb)
        sharing = Counter(member.name for member in members)
        labels: dict[str, int] = {}
        for member in members:
            shared = sharing[member.name] > 1 and member.username
            label = f"{member.name} (@{member.username})" if shared else member.name
            copy = 1
            while label in labels:
                copy += 1
                label = f"{member.name} ({copy})"
            labels[label] = member.key
        return {key: label for label, key in labels.items()}

    def labelled(self, name: str) -> list[Member]:
        """Whoever has exactly this label or alias, or else is `named` so."""
        key = next((key for key, label in self.labels().items() if label == name), None)
        exact = self.by_key(key) if key else self.by_alias(name)
        return [exact] if exact else self.named(name)

    def merge(self, people: Sequence[Member]) -> Member:
        """Make them one: whoever has a Telegram account, or else the first."""
        people = list(dict.fromkeys(people))
        accounts = [member for member in people if member.user_id is not None]
        if len(people) < 2:
            raise CannotMerge(Obstacle.SAME)
        if any(member.is_gb for member in people):
            raise CannotMerge(Obstacle.GB)
        if len(accounts) > 1:
            raise CannotMerge(Obstacle.ACCOUNTS)
        kept = (accounts or people)[0]
        # Words used under several names must not pass for words that several people use.
        for other in people:
            if other != kept:
                self.db.execute(
                    """DELETE FROM sightings WHERE chat = ?1 AND member = ?2
                    AND word IN (SELECT word FROM sightings WHERE chat = ?1 AND member = ?3)""",
                    (self.chat, other.key, kept.key),
                )
                self.db.absorb("members", keep=kept.key, drop=other.key)
        gender = next((member.gender for member in (kept, *people) if member.gender), None)
        quiet = any(member.quiet for member in people)
        self.update(kept, quiet=quiet, gender=gender, uncorrected=any(m.uncorrected for m in people))
        if forgotten := max(member.forgotten or 0 for member in people):
            self.update(kept, forgotten=forgotten)
            Erasure.of(self.db, self.chat).owe(kept.key)
        return kept._replace(quiet=quiet, gender=gender)

    def forgotten_under(self, name: str) -> int:
        """When someone who goes by this name used /forgetme; 0 if nobody did."""

        def load() -> dict[str, int]:
            return {m.name.casefold(): m.forgotten for m in self.all() if m.forgotten}

        return self.db.cached(("forgotten", self.chat), load).get(name.casefold(), 0)

    def name_words(self) -> frozenset[str]:
        return self.db.cached(
            ("names", self.chat),
            lambda: frozenset(t.word for m in self.all() for t in tokenise(f"{m.name} {m.username or ''}")),
        )

    def update(self, member: Member, **columns: object) -> None:
        for name, value in columns.items():
            self.db.execute(f"UPDATE members SET {name} = ? WHERE key = ?", (value, member.key))
        self.db.uncache(("member", self.chat, member.user_id))

    def cooling(self, member: Member, name: str, now: int, seconds: int) -> bool:
        last = self.db.value("SELECT time FROM cooldowns WHERE member = ? AND name = ?", member.key, name)
        # Measured both ways, so that a clock set back silences nobody for long.
        return last is not None and abs(now - last) < seconds

    def cool(self, member: Member, name: str, now: int) -> None:
        self.db.execute("INSERT OR REPLACE INTO cooldowns VALUES (?, ?, ?)", (member.key, name, now))
