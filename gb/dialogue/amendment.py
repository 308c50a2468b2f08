"""Works an amendment's words into a request: the new value goes into the first field of its type."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gb.core.context import RequestContext
from gb.core.requests import Caution, Field, Request, fields_of
from gb.dialogue import stored_things
from gb.dialogue.acting import values_of
from gb.understanding.readers import FieldReader
from gb.values.items import without_quantities
from gb.values.numbers import Amount
from gb.values.people import People, Roster
from gb.values.times.when import When

#: In the order in which a value is tried as each. `7` is an amount if the request has one, and else an hour.
_TYPES = (People, Amount, int, When, str)


class Amend(Request, intent="amend", label="Pichhla wala badlo", caution=Caution.COSTLY, answers_posts=True):
    """Change the member's last action, or the thing that `which` names. All fields are words as typed."""

    which: str = ""
    #: What was wrong, and what is right.
    old: str = ""
    new: str = ""
    add: str = ""
    drop: str = ""
    #: Who really did it: `Ravi ne diye the`.
    doer: str = ""


def _amended_people(people: People, how: str, value: People, old: People | None) -> People | None:
    gone = value if how == "drop" else old
    if gone:
        if not people.everyone and not set(gone.named) <= set(people.named):
            return None
        people = replace(people.joined(gone.left_out()), count=0)
        return people if how == "drop" else people.plus(value)
    only_exception = value.without and not (value.named or value.everyone)
    return people.plus(value) if how == "add" or only_exception else value


def _is_number_meant(held: Amount | int, said: Amount | int) -> bool:
    if isinstance(held, int) or isinstance(said, int):
        return held == said
    # `2.4 nahi 2.7k`
    return held.hundredths in (said.hundredths, 1000 * said.hundredths)


def _amended_numbers(held: tuple[Any, ...], how: str, value: Any, old: Any) -> tuple[Any, ...] | None:
    """Replace one of a field's numbers, or raise or lower its one amount. None if it is unclear which."""
    if how in ("add", "drop"):
        if len(held) != 1 or not isinstance(value, Amount) or "each" in (value.basis, held[0].basis):
            return None
        step = value.hundredths if value.part is None else round(held[0].hundredths * value.part)
        changed = replace(held[0], hundredths=held[0].hundredths + (step if how == "add" else -step))
        return (changed,) if value.is_money or value.part else None
    wrong = [at for at, each in enumerate(held) if not old or _is_number_meant(each, old)]
    if len(wrong) == 1:
        return (*held[: wrong[0]], value, *held[wrong[0] + 1 :])
    return None if held or old else (value,)


class Amender:
    """Applies one `Amend` to requests."""

    def __init__(self, ctx: RequestContext, amend: Amend) -> None:
        self._ctx, self._amend = ctx, amend
        roster = Roster(ctx.chat, ctx.services.engine, ctx.member)
        self._reader = FieldReader(roster, ctx.chat.local(ctx.sent_at))

    def _read(self, kind: Any, words: str, *, many: bool = False) -> Any:
        return self._reader.read_bare(Field("", kind, many), words) if words else None

    def apply(self, request: Request, *, as_text: bool) -> Request | None:
        """Return the amended request, or None if a part fits no field. Text fields need `as_text`."""
        for how in ("doer", "new", "drop", "add"):
            if words := getattr(self._amend, how):
                for field in self._fields(request, how, as_text):
                    if (value := self._changed(request, field, how, words)) is not None:
                        request = replace(request, **{field.name: value})
                        break
                else:
                    return None
        return request

    def _fields(self, request: Request, how: str, as_text: bool) -> Iterator[Field]:
        fields = [field for field in fields_of(type(request)).values() if field.name != "key"]
        if how == "doer":
            yield from (field for field in fields if field.is_doer)
        for kind in _TYPES if as_text else _TYPES[:-1]:
            alike = [field for field in fields if field.type is kind and (how != "doer" or kind is People)]
            # An amount means the main one, and not someone's share, unless the old amount picks another.
            yield from alike[:1] if kind is Amount and not self._amend.old else alike

    def _changed(self, request: Request, field: Field, how: str, words: str) -> Any:
        """The field's new value, or None if these words do not fit it."""
        current, old_words = values_of(request, field), self._amend.old if how in ("new", "doer") else ""
        if field.type is str and field.many:
            return self._changed_items(current, how, words, old_words)
        if field.type is str:
            return self._changed_text("".join(current), how, words, old_words)
        if not (value := self._read(field.type, words)):
            return None
        old = self._read(field.type, old_words)
        if field.type is People:
            if len(current) > 1:
                return tuple(value if old and p.named == old.named else p for p in current) if old else None
            value = _amended_people(current[0] if current else People(), how, value, old)
            return (value,) if field.many and value is not None else value
        if field.type is When:
            if how in ("add", "drop"):
                return None
            return current[0].amended(value, self._reader.said_at) if current else value
        numbers = _amended_numbers(current, how, value, old)
        return numbers[0] if numbers and not field.many else numbers

    def _changed_text(self, text: str, how: str, words: str, old: str) -> str | None:
        if old and (at := text.casefold().find(old.casefold())) >= 0:
            return text[:at] + words + text[at + len(old) :]
        if how == "add":
            # `aur 6 baje courier bhi` and `cook ko bhi 4000` ask for one more like it, and change nothing.
            is_another = self._has_value(words) or self._has_value(self._amend.new)
            return f"{text}, {words}" if text and not is_another else None
        # A time or a number replaces only a text that has one.
        fits = not self._has_value(words) or any(map(str.isdecimal, text)) or self._has_value(text)
        return words if how == "new" and fits and not old else None

    def _changed_items(self, items: tuple[str, ...], how: str, words: str, old: str) -> Any:
        said = self._read(str, words, many=True) or ()
        if how == "add":
            return (*items, *said)
        if how == "new" and not without_quantities(words):
            # A bare `3 kg` is no item, but a new quantity for the one named, or for the only one.
            meant = items[0] if len(items) == 1 else self._item_named(items, old)
            if not meant:
                return None
            others = (item for item in items if item != meant)
            return (*others, f"{without_quantities(meant)} {words}".strip())
        if how == "drop" or old:
            named = said if how == "drop" else self._read(str, old, many=True) or ()
            gone = [self._item_named(items, name) for name in named]
        else:
            # `pyaz 3 kg` takes the place of `pyaz 2 kg`, and `brown bread` that of `bread`.
            gone = [items[0] if len(items) == 1 else self._item_named(items, words)] if items else []
        if None in gone:
            return None
        kept = tuple(item for item in items if item not in gone)
        return kept if how == "drop" else (*kept, *said)

    def _item_named(self, items: tuple[str, ...], name: str) -> str | None:
        """The item with this name, or else the only one that has the same words, give or take some."""
        terms = self._ctx.services.engine.terms
        fits = [item for item in items if terms.key(item.lower()) == terms.key(name.lower())]
        if not fits and (wanted := stored_things.terms_in(self._ctx, without_quantities(name))):
            own = {item: stored_things.terms_in(self._ctx, without_quantities(item)) for item in items}
            fits = [item for item, has in own.items() if has and (has <= wanted or wanted <= has)]
        return fits[0] if len(fits) == 1 else None

    def _has_value(self, words: str) -> bool:
        """Whether the words are people, an amount or a time, or hold a number."""
        is_value = any(self._read(kind, words) for kind in (People, Amount, When))
        return is_value or bool(stored_things.numbers_in(words))
