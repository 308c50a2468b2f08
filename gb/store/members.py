"""The people of one chat."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from gb.language.names import Known, Match, NameIndex, fold
from gb.messages import GB, Mention, Part, Person
from gb.store.chats import ChatTable
from gb.store.erasure import Erasure
from gb.store.personal_data import merge_members

_SELECT = """SELECT key, user_id, name, username, quiet, gender, forgotten, uncorrected, saved_as
    FROM members WHERE chat = ?"""
_PHONE = re.compile(r"[+(\d][\d\s()\u2011-]*")
_PHONE_DIGITS = 7


def shown_name(saved: str) -> str:
    """As much of a name in someone's address book as the group may see: a word, or a number's last digits."""
    words = saved.lstrip("~").split() or [saved]
    word = next((word for word in words if any(map(str.isalnum, word))), words[0])
    number = _PHONE.match(saved, saved.index(word))
    for part in (number[0] if number else "", word):
        if len(digits := re.sub(r"\D", "", part)) >= _PHONE_DIGITS:
            return f"…{digits[-4:]}"
    return word


class Member(NamedTuple):
    """One person in one chat."""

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
    #: Their name in an exporter's address book, until Telegram gives their own. Never shown to the group.
    saved_as: str | None = None

    @property
    def full_name(self) -> str:
        return self.saved_as or self.name

    @property
    def is_gb(self) -> bool:
        return self.user_id == GB.id

    def mention(self) -> Part:
        return Mention(self.name, self.user_id) if self.user_id and self.user_id > 0 else self.name


class Nickname(NamedTuple):
    """A name that the chat has taught, with the keys of whose it is and who taught it."""

    name: str
    member: int
    teacher: int | None


def _with_initial(member: Member) -> str:
    """Tells two imported Rahuls apart, and gives away one letter for it."""
    words = (member.saved_as or "").split()
    rest = words[words.index(member.name) + 1 :] if member.name in words else []
    return f"{member.name} {rest[0][0]}." if rest and rest[0][0].isalpha() else member.name


class Obstacle(Enum):
    """A reason why members cannot be merged."""

    SAME = "those names are already one member"
    GB = "GB cannot be merged with anyone"
    ACCOUNTS = "those are different Telegram accounts, and a member can have only one"


class CannotMerge(Exception):
    """A merge that is refused."""

    def __init__(self, reason: Obstacle) -> None:
        self.reason = reason


class Members(ChatTable):
    """One chat's members, their names and their cooldowns."""

    def meet(self, person: Person, *, rename: bool = True) -> Member:
        """The member for this person, made if they are new. Their name follows Telegram's if `rename`."""
        member = self.by_user_id(person.id)
        same = member and (member.name, member.username) == (person.name, person.username)
        if member and not member.saved_as and (same or not rename):
            return member
        if not member:
            self._claim(person)
        if person.username:
            # Usernames change hands.
            self.db.execute(
                "UPDATE members SET username = NULL WHERE chat = ? AND username = ? COLLATE NOCASE",
                (self.chat, person.username),
            )
        self.db.execute(
            """INSERT INTO members (chat, user_id, name, username) VALUES (?, ?, ?, ?)
            ON CONFLICT (chat, user_id) DO UPDATE
            SET name = excluded.name, username = excluded.username, saved_as = NULL""",
            (self.chat, person.id, person.name, person.username),
        )
        self.db.uncache(("member", self.chat, person.id), ("names", self.chat))
        return self.meet(person, rename=False)

    def _claim(self, person: Person) -> None:
        """A name that only a loaded file has used becomes the newcomer's, who can then erase its rows."""
        loaded = self.by_alias(person.name) if person.id > 0 else None
        if loaded and loaded.user_id is None and not loaded.forgotten:
            sql = "SELECT 1 FROM messages WHERE chat = ? AND member = ?"
            if not self.db.value(sql, self.chat, loaded.key):
                self.update(loaded, user_id=person.id)

    def meet_in_file(self, name: str, user_id: int | None, *, saved: bool) -> Member:
        """The member with this id, or else this alias, made if they are new. A file renames nobody.

        `saved` says that the name is from someone's address book.
        """
        while not (member := self.by_alias(name) if user_id is None else self.by_user_id(user_id)):
            key = self.db.insert(
                "INSERT INTO members (chat, user_id, name, saved_as) VALUES (?, ?, ?, ?)",
                *(self.chat, user_id, shown_name(name) if saved else name, name if saved else None),
            )
            if user_id is None:
                self.db.execute("INSERT INTO aliases VALUES (?, ?, ?)", (self.chat, name, key))
            self.db.uncache(("alias", self.chat, name), ("member", self.chat, user_id), ("names", self.chat))
        return member

    def in_file(self, name: str) -> list[Member]:
        """Whom a file may mean by a name with no id. `gb export` writes that for members with no account."""
        if member := self.by_alias(name):
            return [member]
        namesakes = [member for member in self.all() if name in (member.name, member.saved_as)]
        return [member for member in namesakes if member.user_id is None] or namesakes

    def by_alias(self, name: str) -> Member | None:
        sql = "SELECT member FROM aliases WHERE chat = ? AND name = ?"
        key = self.db.cached(("alias", self.chat, name), lambda: self.db.value(sql, self.chat, name))
        return self.by_key(key) if key else None

    def aliases(self, key: int) -> list[str]:
        return self.db.column("SELECT name FROM aliases WHERE member = ? AND chat = ?", key, self.chat)

    def by_user_id(self, user_id: int) -> Member | None:
        return self.db.cached(
            ("member", self.chat, user_id),
            lambda: self.db.one(Member, f"{_SELECT} AND user_id = ?", self.chat, user_id),
        )

    def by_key(self, key: int) -> Member | None:
        return self.db.one(Member, f"{_SELECT} AND key = ?", self.chat, key)

    def all(self) -> list[Member]:
        return self.db.all(Member, f"{_SELECT} ORDER BY key", self.chat)

    def index(self) -> NameIndex:
        def load() -> NameIndex:
            others: defaultdict[int, list[str]] = defaultdict(list)
            for nickname in self.nicknames():
                others[nickname.member].append(nickname.name)
            return NameIndex(
                Known(m.key, m.name, m.full_name, m.username, [_with_initial(m).rstrip("."), *others[m.key]])
                for m in self.all()
            )

        return self.db.cached(("names", self.chat), load)

    def matching(self, match: Match | None) -> list[Member]:
        return [member for key in match.keys if (member := self.by_key(key))] if match else []

    def named(self, name: str) -> list[Member]:
        """Whoever best fits an @username, a full name, a nickname or one word of a name."""
        return self.matching(self.index().exact(name))

    def nicknames(self) -> list[Nickname]:
        sql = "SELECT name, member, teacher FROM nicknames WHERE chat = ? ORDER BY rowid"
        return self.db.all(Nickname, sql, self.chat)

    def nickname(self, name: str) -> Nickname | None:
        sql = "SELECT name, member, teacher FROM nicknames WHERE chat = ? AND folded = ?"
        return self.db.one(Nickname, sql, self.chat, fold(name))

    def add_nickname(self, nickname: Nickname, time: float, message: int | None = None) -> None:
        self.db.execute(
            "INSERT INTO nicknames VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self.chat, fold(nickname.name), *nickname, message, int(time)),
        )
        self.db.uncache(("names", self.chat))

    def remove_nickname(self, name: str) -> None:
        self.db.execute("DELETE FROM nicknames WHERE chat = ? AND folded = ?", (self.chat, fold(name)))
        self.db.uncache(("names", self.chat))

    def labels(self, *, full: bool = False) -> dict[int, str]:
        """A name for each member's key that no other member has. Only the operator may see `full` ones."""
        members = sorted(self.all(), key=lambda m: (not m.is_gb, not full and bool(m.saved_as)))
        sharing = Counter(member.full_name if full else member.name for member in members)
        first_words = Counter(member.name.partition(" ")[0] for member in members)
        labels: dict[str, int] = {}
        for member in members:
            label = name = member.full_name if full else member.name
            if sharing[name] > 1 and member.username:
                label = f"{name} (@{member.username})"
            elif first_words[name] > 1 and not full:
                label = _with_initial(member)
            copy = 1
            while label in labels:
                copy += 1
                label = f"{name} ({copy})"
            labels[label] = member.key
        return {key: label for label, key in labels.items()}

    def labelled(self, name: str, *, full: bool = False) -> list[Member]:
        """Whoever has exactly this label or alias, or else is `named` so. `full` labels are tried first."""
        labels = [*self.labels(full=full).items(), *self.labels(full=not full).items()]
        key = next((key for key, label in labels if label == name), None)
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
        for other in people:
            if other != kept:
                merge_members(self.db, self.chat, keep=kept.key, drop=other.key)
        gender = next((member.gender for member in (kept, *people) if member.gender), None)
        quiet = any(member.quiet for member in people)
        self.update(kept, quiet=quiet, gender=gender, uncorrected=any(m.uncorrected for m in people))
        if forgotten := max(member.forgotten or 0 for member in people):
            self.update(kept, forgotten=forgotten)
            Erasure.of(self.db, self.chat).schedule(kept.key)
        return kept._replace(quiet=quiet, gender=gender)

    def forgotten_under(self, name: str) -> int:
        """When someone who goes by this name used /forgetme; 0 if nobody did."""

        def load() -> dict[str, int]:
            return {m.full_name.casefold(): m.forgotten for m in self.all() if m.forgotten}

        return self.db.cached(("forgotten", self.chat), load).get(name.casefold(), 0)

    def is_name(self, word: str) -> bool:
        """Whether a word, in lower case, is part of anyone's name or nickname, or may be short for one."""
        index, word = self.index(), word.removesuffix("'s")
        return word in index.words or bool(index.clipped(word))

    def update(self, member: Member, **columns: object) -> None:
        for name, value in columns.items():
            self.db.execute(f"UPDATE members SET {name} = ? WHERE key = ?", (value, member.key))
        self.db.uncache(("member", self.chat, member.user_id), ("names", self.chat))

    def cooling(self, member: Member, name: str, now: int, seconds: int) -> bool:
        last = self.db.value("SELECT time FROM cooldowns WHERE member = ? AND name = ?", member.key, name)
        # Measured both ways, so that a clock set back silences nobody for long.
        return last is not None and abs(now - last) < seconds

    def cool(self, member: Member, name: str, now: int) -> None:
        self.db.execute("INSERT OR REPLACE INTO cooldowns VALUES (?, ?, ?)", (member.key, name, now))
