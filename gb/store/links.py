"""Links the names that imports bring to the Telegram accounts of the same people.

WhatsApp and Messenger exports have no user ids, so each name in one starts as a member of its own. Linking
gives its rows to the account, and marks them with the name so that the link can be undone.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import Literal, NamedTuple

from gb.language.names import name_words
from gb.store.chats import Chat, ChatTable
from gb.store.erasure import Erasure
from gb.store.labels import TITLES
from gb.store.members import Member, Members
from gb.store.personal_data import merge_members


class Link(NamedTuple):
    """An imported name that has been given to another member, and can be taken back."""

    name: str
    member: int
    #: "automatic" if GB matched the names; "chosen" if someone claimed or merged it.
    how: str


class Obstacle(Enum):
    """A reason why members cannot be merged."""

    SAME = "those names are already one member"
    GB = "GB cannot be merged with anyone"
    ACCOUNTS = "those are different Telegram accounts, and a member can have only one"


class CannotMerge(Exception):
    """A merge that is refused."""

    def __init__(self, reason: Obstacle) -> None:
        self.reason = reason


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in name_words(name) if word not in TITLES)


def _abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether `short` is the start of `full`, as `ravi` and `ravi k` are of `ravi kumar`."""
    if not short or len(short) > len(full) or short[0] != full[0]:
        return False
    return all(word in (whole, whole[0]) for word, whole in zip(short, full, strict=False))


class Links(ChatTable):
    """One chat's imported names, and whose they are."""

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._members = Members(chat)

    def all(self) -> list[Link]:
        sql = "SELECT name, member, link FROM aliases WHERE chat = ? AND link IN ('automatic', 'chosen')"
        return self.db.all(Link, sql, self.chat)

    def unclaimed(self, nearest_to: Member | None = None) -> list[Member]:
        """The imported names with no account. Those that resemble `nearest_to` come first."""
        names = [member for member in self._members.all() if member.user_id is None and not member.forgotten]
        return sorted(names, key=lambda name: not (nearest_to and self._resembles(name, nearest_to)))

    def possibly_of(self, member: Member) -> list[Member]:
        """The unclaimed names that may be this member's: any, unless they already have an imported name."""
        names = self.unclaimed(member)
        if self._members.aliases(member.key):
            return [name for name in names if self._resembles(name, member)]
        return names

    def _resembles(self, name: Member, member: Member) -> bool:
        index = self._members.index()
        matches = (index.exact(word) or index.clipped(word) for word in _words(name.full_name))
        shares_word = not set(_words(name.full_name)).isdisjoint(_words(member.full_name))
        return shares_word or any(match and member.key in match.keys for match in matches)

    def refresh(self) -> None:
        """Bring the automatic links up to date. It costs nothing until a member's name changes."""
        self.db.cached(("links", self.chat), self._match_names)

    def _match_names(self) -> None:
        if not self.db.value("SELECT 1 FROM aliases WHERE chat = ?", self.chat):
            return
        undone = self.db.column("SELECT member FROM aliases WHERE chat = ? AND link = 'undone'", self.chat)
        unlinked = {m.full_name: m for m in self._members.all() if m.user_id is None and m.key not in undone}
        automatic = {link.name: link for link in self.all() if link.how == "automatic"}
        owners = self._owners([*unlinked, *automatic])
        for name, link in automatic.items():
            # A namesake has turned up. Someone who only changes their Telegram name keeps the link.
            if name in owners and owners[name] != link.member:
                unlinked[name] = self.undo(link, for_good=False)
        for name, member in unlinked.items():
            if (key := owners.get(name)) and (owner := self._members.by_key(key)):
                self.merge([owner, member], "automatic")

    def _owners(self, names: Sequence[str]) -> dict[str, int | None]:
        """Map each name that fits any account to that account's key, or to None if that is not certain.

        A whole name is certain if one account has it. A first name is certain only if it fits one account,
        and no other imported name may be that account's.
        """
        accounts: defaultdict[tuple[str, ...], list[tuple[int, tuple[str, ...]]]] = defaultdict(list)
        for member in self._members.all():
            if (member.user_id or 0) > 0:
                words = _words(member.full_name)
                accounts[words[:1]].append((member.key, words))
        sql = "SELECT name FROM aliases WHERE chat = ?"
        imported: defaultdict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
        for words in map(_words, self.db.column(sql, self.chat)):
            imported[words[:1]].add(words)
        owners: dict[str, int | None] = {}
        for name in names:
            words = _words(name)
            fits = [(key, own) for key, own in accounts[words[:1]] if _abbreviates(words, own)]
            if len(words) > 1:
                fits = [(key, own) for key, own in fits if own == words] or fits
            if fits:
                key, own = fits[0]
                has_rival = own != words and any(_abbreviates(n, own) for n in imported[words[:1]] - {words})
                owners[name] = key if len(fits) == 1 and not has_rival else None
        return owners

    def merge(self, people: Sequence[Member], how: Literal["automatic", "chosen"] = "chosen") -> Member:
        """Make these one member, and return that one: whoever has a Telegram account, or else the first."""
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
                self._mark(other, how)
                merge_members(self.db, self.chat, keep=kept.key, drop=other.key)
        gender = next((member.gender for member in (kept, *people) if member.gender), None)
        quiet, uncorrected = any(m.quiet for m in people), any(m.uncorrected for m in people)
        self._members.update(kept, quiet=quiet, gender=gender, uncorrected=uncorrected)
        if forgotten := max(member.forgotten or 0 for member in people):
            self._members.update(kept, forgotten=forgotten)
            Erasure.of(self.db, self.chat).schedule(kept.key)
        return kept._replace(quiet=quiet, gender=gender)

    def _mark(self, member: Member, how: str) -> None:
        row = (member.full_name, self.chat, member.key)
        for table in ("messages", "ledger_accounts"):
            self.db.execute(
                f"UPDATE {table} SET alias = ? WHERE chat = ? AND member = ? AND alias ISNULL", row
            )
        self.db.execute("UPDATE aliases SET link = ? WHERE name = ? AND chat = ? AND member = ?", (how, *row))

    def undo(self, link: Link, *, for_good: bool = True) -> Member:
        """Make the name a member of its own again, with its messages and its part of the ledger.

        With `for_good`, GB never again links it by itself.
        """
        self.db.execute("DELETE FROM aliases WHERE chat = ? AND name = ?", (self.chat, link.name))
        self.db.uncache()
        member = self._members.meet_in_file(link.name, None, saved=True)
        own = "SELECT key FROM messages WHERE chat = :chat AND member = :new"
        for change in (
            "messages SET member = :new WHERE chat = :chat AND member = :old AND alias = :name",
            "ledger_accounts SET member = :new, alias = NULL WHERE member = :old AND alias = :name",
            f"messages SET reply_member = :new WHERE chat = :chat AND reply_to IN ({own})",
            f"sightings SET member = :new WHERE chat = :chat AND member = :old AND message IN ({own})",
            f"incidents SET about = :new WHERE about = :old AND source IN ({own})",
            "aliases SET link = 'undone' WHERE member = :new AND :for_good",
        ):
            args = {"chat": self.chat, "old": link.member, "new": member.key, "name": link.name}
            self.db.execute(f"UPDATE {change}", args | {"for_good": for_good})
        # The chat's voice learned these lines as the other member's.
        self.db.execute("DELETE FROM voices WHERE chat = ?", (self.chat,))
        self.db.uncache()
        return member

    def forgotten_under(self, name: str) -> int:
        """When a member whom this imported name fits used /forgetme; 0 if none did."""

        def load() -> list[Member]:
            return [member for member in self._members.all() if member.forgotten]

        forgotten = self.db.cached(("forgotten", self.chat), load)
        if not forgotten or self._members.by_alias(name):
            return 0
        owner = self.db.cached(("owner", self.chat, name), lambda: self._owners([name]).get(name))
        times = (
            m.forgotten for m in forgotten if m.key == owner or m.full_name.casefold() == name.casefold()
        )
        return max(filter(None, times), default=0)
