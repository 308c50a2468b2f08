"""The people of one chat."""

from collections import defaultdict
from typing import NamedTuple

from gb.language.names import Known, Match, NameIndex, fold
from gb.messages import GB, TERMINAL_CHAT, Mention, Part, Person
from gb.store.chats import ChatTable
from gb.store.labels import group_labels, operator_labels, shown_name

_SELECT = """SELECT key, user_id, name, username, quiet, gender, forgotten, uncorrected, saved_as, present
    FROM members WHERE chat = ?"""
#: Someone whom GB has not seen write, join or leave is taken to be in the group for this long after writing.
_ASSUMED_PRESENT = 30 * 86400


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
    #: Whether they are in the group; None if GB has not seen them write, join or leave.
    present: bool | None = None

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
    #: The log's key of the message that taught it.
    message: int | None = None


class Members(ChatTable):
    """One chat's members, their names and their cooldowns."""

    def meet(self, person: Person, *, rename: bool = True) -> Member:
        """Return this person's member, made if they are new. Their name follows Telegram's if `rename`."""
        member = self.by_user_id(person.id)
        same = member and (member.name, member.username) == (person.name, person.username)
        if member and not member.saved_as and (same or not rename):
            return member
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
        self._names_changed(("member", self.chat, person.id))
        return self.meet(person, rename=False)

    def _names_changed(self, *also: object) -> None:
        self.db.uncache(*also, *((cached, self.chat) for cached in ("names", "labels", "links")))

    def mark_present(self, member: Member, present: bool) -> None:
        """Record that they wrote or joined, or that they left."""
        if member.present != present:
            self.db.execute("UPDATE members SET present = ? WHERE key = ?", (present, member.key))
            self.db.uncache(("member", self.chat, member.user_id))

    def everyone(self, now: float) -> list[Member]:
        """The people who are in the group now, the latest to write first.

        An imported name counts only in the terminal, where an export's names stand in for its group.
        """
        sql = """SELECT member, max(time) FROM messages
            WHERE chat = ? AND time >= ? AND kind NOT IN ('bot', 'erased') GROUP BY member"""
        wrote = dict(self.db.execute(sql, (self.chat, now - _ASSUMED_PRESENT)))
        in_terminal = self.db.value("SELECT id FROM chats WHERE key = ?", self.chat) == TERMINAL_CHAT
        people = [m for m in self.all() if (in_terminal if m.user_id is None else m.user_id > 0)]
        present = [m for m in people if (m.key in wrote if m.present is None else m.present)]
        return sorted(present, key=lambda member: -wrote.get(member.key, 0))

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
                self.db.execute(
                    "INSERT INTO aliases (chat, name, member) VALUES (?, ?, ?)", (self.chat, name, key)
                )
            self._names_changed(("alias", self.chat, name), ("member", self.chat, user_id))
        return member

    def in_file(self, name: str) -> list[Member]:
        """Return the members whom a file may mean by a name with no id, as `gb export` writes for some."""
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
            labels = self.labels()
            return NameIndex(
                Known(m.key, m.name, m.full_name, m.username, labels[m.key], tuple(others[m.key]))
                for m in self.all()
            )

        return self.db.cached(("names", self.chat), load)

    def matching(self, match: Match | None) -> list[Member]:
        """The members that a name fits. Those with an account hide unclaimed namesakes, if they are here."""
        found = [member for key in match.keys if (member := self.by_key(key))] if match else []
        accounts = [member for member in found if member.user_id is not None]
        return accounts if accounts and any(member.present for member in found) else found

    def named(self, name: str) -> list[Member]:
        """Whoever best fits an @username, a full name, a nickname or one word of a name."""
        return self.matching(self.index().exact(name))

    def nicknames(self) -> list[Nickname]:
        sql = "SELECT name, member, teacher, message FROM nicknames WHERE chat = ? ORDER BY rowid"
        return self.db.all(Nickname, sql, self.chat)

    def nickname(self, name: str) -> Nickname | None:
        sql = "SELECT name, member, teacher, message FROM nicknames WHERE chat = ? AND folded = ?"
        return self.db.one(Nickname, sql, self.chat, fold(name))

    def add_nickname(self, nickname: Nickname, time: float) -> None:
        self.db.execute(
            "INSERT INTO nicknames VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self.chat, fold(nickname.name), *nickname, int(time)),
        )
        self.db.uncache(("names", self.chat))

    def remove_nickname(self, name: str) -> None:
        self.db.execute("DELETE FROM nicknames WHERE chat = ? AND folded = ?", (self.chat, fold(name)))
        self.db.uncache(("names", self.chat))

    def labels(self, *, full: bool = False) -> dict[int, str]:
        """Return a unique name for each member's key. Only the operator may see `full` ones."""
        if full:
            return operator_labels(self.all())
        return self.db.cached(("labels", self.chat), lambda: group_labels(self.all()))

    def labelled(self, name: str, *, full: bool = False) -> list[Member]:
        """Whoever has exactly this label or alias, or else is `named` so. `full` labels are tried first."""
        labels = [*self.labels(full=full).items(), *self.labels(full=not full).items()]
        key = next((key for key, label in labels if label == name), None)
        exact = self.by_key(key) if key else self.by_alias(name)
        if exact or not (match := self.index().exact(name)):
            return [exact] if exact else []
        # Unlike `named`, this keeps unclaimed namesakes, which are the very ones that get merged.
        return [member for key in match.keys if (member := self.by_key(key))]

    def is_name(self, word: str) -> bool:
        """Whether a word, in lower case, is part of anyone's name or nickname, or may be short for one."""
        index, word = self.index(), word.removesuffix("'s")
        return word in index.words or bool(index.clipped(word))

    def update(self, member: Member, **columns: object) -> None:
        for name, value in columns.items():
            self.db.execute(f"UPDATE members SET {name} = ? WHERE key = ?", (value, member.key))
        self._names_changed(("member", self.chat, member.user_id))

    def cooling(self, member: Member, name: str, now: int, seconds: int) -> bool:
        last = self.db.value("SELECT time FROM cooldowns WHERE member = ? AND name = ?", member.key, name)
        # Measured both ways, so that a clock set back silences nobody for long.
        return last is not None and abs(now - last) < seconds

    def cool(self, member: Member, name: str, now: int) -> None:
        self.db.execute("INSERT OR REPLACE INTO cooldowns VALUES (?, ?, ?)", (member.key, name, now))
