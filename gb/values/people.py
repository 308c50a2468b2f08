"""Reads whom some words stand for: members by name, the speaker, everyone, pronouns and exceptions.

`Ravi ke bina sab` is `People(everyone=True, without=(Ravi,))`. data/values/people.toml lists the words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from gb.language.engine import Engine
from gb.language.tokens import Kind, tokenise
from gb.shipped import read_toml
from gb.store.chats import Chat
from gb.store.members import Member, Members
from gb.store.talk import chat_state, keep_chat_state
from gb.values.circles import Mentioned, find_circles, sounds_like_a_circle
from gb.values.names import Name, find_names
from gb.values.numbers import word_value

_WORDS = read_toml("values/people.toml")
_COUNTS = {word: int(count) for count, words in _WORDS.pop("counts").items() for word in words.split()}

#: Uses in a billion words, from which a lower-case word among names is not a stranger's.
_NEVER_A_NAME = 100_000
_Item = Name | Mentioned | str


@cache
def words_for(kind: str) -> frozenset[str]:
    """One of the lists in data/values/people.toml."""
    return frozenset(_WORDS[kind].split())


def points_at_replied(text: str) -> bool:
    """Whether the words only point at the member who is replied to: `isko`, `this guy`."""
    words = set(text.lower().split())
    pronouns = words & (words_for("one_other") | words_for("pointing"))
    return bool(pronouns) and words - pronouns <= words_for("after_pointing")


def kind_of_word(word: str) -> str:
    """The list that has this lower-case word, if it stands for people or leaves some out; else empty."""
    if word in _COUNTS:
        return "head count"
    kinds = ("myself", "we", "own", "one_other", "others", "everyone", "except_before")
    listed = (kind for kind in kinds if word in words_for(kind))
    return next(listed, "everyone" if _means_everyone(word) else "")


def _means_everyone(word: str) -> bool:
    """True for `sab`, and for `sabko` with its ending."""
    return any(word.removesuffix(ending) in words_for("everyone") for ending in ("", *words_for("endings")))


@dataclass(frozen=True)
class People:
    """Some members, by their keys. `RequestContext.members` lists them."""

    named: tuple[int, ...] = ()
    everyone: bool = False
    without: tuple[int, ...] = ()
    #: The speaker is among `named` by a pronoun.
    myself: bool = False
    #: How many they are, if that was said: `hum teeno`.
    count: int = 0
    #: As typed: words that name no member, or several. The dialogue asks, so a handler never sees any.
    unclear: tuple[str, ...] = ()
    #: Whether those were to be left out.
    unclear_left_out: bool = False
    #: It is one of them, and not all: `Ravi ya Meera`.
    either: bool = False
    #: The key of the circle by which they were named, if any.
    circle: int = 0
    #: Those of `named` who are said to have given something, and to have got it: `Ravi ne`, `Meera ko`.
    givers: tuple[int, ...] = ()
    receivers: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.named or self.everyone or self.without or self.unclear or self.count)

    def joined(self, other: "People") -> "People":
        """Combine two sets of people. Whoever either leaves out stays out."""
        return People(
            tuple(dict.fromkeys(self.named + other.named)),
            self.everyone or other.everyone,
            tuple(dict.fromkeys(self.without + other.without)),
            self.myself or other.myself,
            self.count or other.count,
            self.unclear + other.unclear,
            self.unclear_left_out or other.unclear_left_out,
            self.either or other.either,
            self.circle or other.circle,
        )

    def plus(self, other: "People") -> "People":
        """Add the other people, even if they had been left out."""
        without = tuple(key for key in self.without if key not in other.named)
        return replace(self.joined(other), without=without + other.without, count=0)

    def left_out(self) -> "People":
        """Turn the named people into people who are left out."""
        return People(
            without=self.without + self.named, unclear=self.unclear, unclear_left_out=bool(self.unclear)
        )

    def answered(self, answer: "People") -> "People":
        """Apply the answer to "who?". It replaces the first unclear name, or if there is none, all."""
        if not self.unclear:
            return replace(answer, without=self.without + answer.without)
        rest = replace(self, unclear=self.unclear[1:], unclear_left_out=False)
        return rest.joined(answer.left_out() if self.unclear_left_out else answer)


@dataclass(frozen=True)
class Roster:
    """One chat's members, as one speaker names them."""

    chat: Chat
    engine: Engine
    speaker: Member | None = None
    #: Whose message is replied to.
    quoted: Member | None = None
    #: The names that the sender's app marked as mentions.
    picked: Mapping[str, Member] = field(default_factory=dict)

    def names_in(self, text: str) -> list[Name]:
        """The members' names in a text, in order. Never GB's, and never a pronoun."""
        return find_names(self.chat, self.engine, text, self.picked)

    def circles_in(self, text: str, names: Sequence[Name] = ()) -> list[Mentioned]:
        """The circles that a text mentions, apart from any within these members' names."""
        found = find_circles(self.chat, self.engine.terms, text)
        return [c for c in found if not any(name.start < c.end and c.start < name.end for name in names)]

    def remember(self, keys: Sequence[int], now: float) -> None:
        """Keep these members as the chat's latest people, for `same log`."""
        keep_chat_state(self.chat, "people", {"keys": keys}, now)

    def latest(self) -> tuple[int, ...]:
        """The keys that `remember` last kept."""
        return tuple(chat_state(self.chat, "people").get("keys", ()))

    def named(self, name: str) -> list[Member]:
        """The members that one name may stand for. `me` is the speaker."""
        if self.speaker and (name.lower() == "me" or name.lower() in words_for("myself")):
            return [self.speaker]
        members = Members(self.chat)
        if name in self.picked:
            return [self.picked[name]]
        return members.matching(members.index().find(name, self.engine))

    def person(self, name: str) -> People:
        """One member by name; nobody for an empty name."""
        found = self.named(name) if name else []
        if len(found) != 1:
            return People(unclear=(name,) if name else ())
        return People((found[0].key,), myself=found[0] == self.speaker and name != found[0].name)

    def read(self, text: str, context: Sequence[Name] = (), *, strict: bool = False) -> People:
        """Read words that stand for people. Pronouns refer to the names in `context`.

        A common word among them is taken to have strayed in, unless `strict`.
        """
        names = find_names(self.chat, self.engine, text, self.picked, sure=True)
        return _Reader(self, text, names, context, strict=strict).read()

    def find(self, text: str, names: Sequence[Name]) -> People:
        """Pick the people out of a whole sentence, whose `names` are known, and pass over its other words."""
        people = _Reader(self, text, names, (), lenient=True).read()
        givers, receivers = (
            tuple(name.members[0].key for name in names if name.particle == particle)
            for particle in ("ne", "ko")
        )
        return replace(people, givers=givers, receivers=receivers)


@dataclass
class _Reader:
    """Reads one text as `People`. `lenient` passes over words that are no names, as `Roster.find` needs."""

    roster: Roster
    text: str
    names: Sequence[Name]
    context: Sequence[Name]
    lenient: bool = False
    strict: bool = False

    def read(self) -> People:
        # `run` holds the people since the last word that was not one, whom a `bina` would leave out.
        found, run, excluding = People(), People(), False
        items = self._items()
        for at, item in enumerate(items):
            word = item if isinstance(item, str) else ""
            if word in words_for("except_before"):
                found, run = found.joined(run.left_out()), People()
            elif word in words_for("except_after") and (found or run or not self.lenient or word != "not"):
                found, run, excluding = found.joined(run), People(), True
            elif people := self._people(items, at):
                if people.everyone:
                    found, run, excluding = found.joined(run).joined(people), People(), False
                else:
                    run = run.joined(people.left_out() if excluding else people)
            elif word not in words_for("joining") and word != ",":
                found, run = found.joined(run), People()
                excluding = excluding and not found.without
        people = self._counted(found.joined(run))
        return replace(people, either=len(people.named) > 1 and any(item in ("ya", "या") for item in items))

    def _items(self) -> list[_Item]:
        """The names of members and circles, the other words in lower case, and the commas."""
        items: list[_Item] = []
        circles = [
            c for c in self.roster.circles_in(self.text, self.names) if c.as_people or not self.lenient
        ]
        names = {name.start: name for name in self.names} | {circle.start: circle for circle in circles}
        done = 0
        for token in tokenise(self.text):
            if token.start < done or token.kind is Kind.EMOJI:
                continue
            items += [","] * any(sign in self.text[done : token.start] for sign in ",+:/")
            name = names.get(token.start)
            items.append(name or token.word.lstrip("@").removesuffix("'s"))
            done = max(token.end, name.end if name else 0)
        return items

    def _people(self, items: Sequence[_Item], at: int) -> People:
        item, speaker = items[at], self.roster.speaker
        if isinstance(item, Name):
            return People((item.members[0].key,)) if len(item.members) == 1 else People(unclear=(item.typed,))
        if isinstance(item, Mentioned):
            members = map(Members(self.roster.chat).by_key, item.circle.members)
            return People(tuple(m.key for m in members if m and m.present != 0), circle=item.circle.key)
        myself = People((speaker.key,), myself=True) if speaker else People()
        if item in words_for("myself") or (item in words_for("myself_or_in") and _is_speaker(items, at)):
            return myself
        if _means_everyone(item) or (item in words_for("from_everyone") and not self.lenient):
            return People(everyone=True)
        if self.lenient:
            return People()
        if item in words_for("own"):
            return People(self._doers()) if len(self._doers()) == 1 else myself
        if item in words_for("same"):
            return People(latest) if (latest := self.roster.latest()) else People(unclear=(f"{item} log",))
        if item in words_for("we"):
            return replace(myself, count=-1)
        if item in _COUNTS or word_value(item) is not None:
            return People(count=-1) if self._count() else People(unclear=(item,) * item[0].isdecimal())
        if item in words_for("one_other") or item in words_for("others"):
            # In `wo aur Ravi`, the pronoun is not Ravi.
            here = {name.members[0].key for name in self.names}
            others = tuple(key for key in self._others() if key not in here)
            if len(others) > 1 and item in words_for("possessive"):
                others = self._doers() or others
            fits = len(others) == 1 if item in words_for("one_other") else others
            return People(others) if fits else People(unclear=(item,))
        known = any(item in words_for(kind) for kind in ("joining", "myself_or_in", "heads")) or item == ","
        following = [each for each in items[at + 1 : at + 2] if isinstance(each, str)]
        if known or not (self.strict or self._may_be_name(items, at)):
            return People()
        return People(unclear=(" ".join([self._as_typed(item), *filter(sounds_like_a_circle, following)]),))

    def _may_be_name(self, items: Sequence[_Item], at: int) -> bool:
        """Whether an unknown word may be a stranger's name. The `khate` of `sabke khate me` is not."""
        before, word, after = ["", *items, ""][at : at + 3]
        links = words_for("linking") | {","}
        has_others = self.names or any(kind_of_word(item) for item in items if isinstance(item, str))
        is_listed = any(not isinstance(each, str) or each in links for each in (before, after))
        uses = self.roster.engine.vocabulary.counts[self.roster.engine.terms.roman(str(word))]
        is_stray = uses >= _NEVER_A_NAME or (uses and not is_listed)
        return not (has_others and is_stray) or self._as_typed(str(word)).istitle()

    def _as_typed(self, word: str) -> str:
        return next((token.text for token in tokenise(self.text) if token.word == word), word)

    def _others(self) -> tuple[int, ...]:
        """Whom a pronoun may mean: the others in the sentence, or else the one who is replied to."""
        quoted, speaker = self.roster.quoted, self.roster.speaker
        named = [name.members[0] for name in self.context if len(name.members) == 1]
        others = [member for member in named if member != speaker] or ([quoted] if quoted else [])
        return tuple(dict.fromkeys(member.key for member in others if not member.is_gb))

    def _doers(self) -> tuple[int, ...]:
        return tuple(
            {name.members[0].key for name in self.context if name.particle == "ne" and len(name.members) == 1}
        )

    def _count(self) -> int:
        """The head count in `teeno`, `hum 4` or `paanch log`; 0 if there is none."""
        words = ["", *(token.word for token in tokenise(self.text)), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            counts_heads = before in words_for("we") or before == "all" or after in words_for("heads")
            if count := _COUNTS.get(word) or (counts_heads and int(word_value(word) or 0)):
                return count
        return 0

    def _counted(self, people: People) -> People:
        """Settle `hum dono` and `teeno` from the sentence's names. A bare `hum` is everyone."""
        count = self._count()
        if not people.count:
            return people
        if not count:
            return replace(people, everyone=people.everyone or len(people.named) == 1, count=0)
        speaker = (self.roster.speaker.key,) if self.roster.speaker else ()
        for named in (people.named, people.named + self._others(), speaker + people.named + self._others()):
            if len(keys := tuple(dict.fromkeys(named))) == count and not people.everyone:
                return replace(people, named=keys, count=count)
        return replace(people, everyone=not people.unclear, count=count)


def _is_speaker(items: Sequence[_Item], at: int) -> bool:
    """Whether a `me` means the speaker (`me aur Ravi`), and not the Hindi "in" (`Ravi aur Neha me`)."""
    before = items[at - 1] if at else ","
    after = items[at + 1] if at + 1 < len(items) else ""
    joins = (
        (not isinstance(before, str) or before not in words_for("everyone"))
        and after in ("aur", "and", "or", "ya")
        and at + 2 < len(items)
    )
    leads_in = isinstance(before, str) and (before == "," or before in words_for("before_me"))
    return leads_in or (joins and isinstance(items[at + 2], Name))
