"""Works out a note's new value from `gate ka code ab 1397 hai` or `mera bday 15 hai, 14 nahi`."""

from collections.abc import Sequence
from itertools import takewhile

from gb.core.context import RequestContext
from gb.features.notes import finding
from gb.features.notes.requests import ChangeNote
from gb.features.notes.words import ATTRIBUTES, SELF, Read, Word, content
from gb.store.notes import Note


def changed_notes(ctx: RequestContext, request: ChangeNote) -> list[tuple[Note, str]]:
    """Each note that the request may mean, with what its value would become."""
    read = finding.reading(ctx)
    if not request.old:
        notes = finding.find(ctx, f"{request.name}?", plainly=True)
        value = _with_new_part(request, notes[0], read) if len(notes) == 1 else None
        # What is kept of a covered value must not come out uncovered.
        return [(notes[0], value)] if value and (not notes[0].spoiler or value == request.value) else []
    about, found = read(request.name), []
    people = finding.people_in(about, ctx.member.key)
    for note, entry in finding.entries(ctx, [*read(request.old), *about], read):
        owners = finding.people_in([*entry.name, *entry.value], note.author) or {note.author}
        fits = not note.spoiler and people <= owners and _is_about(about, entry.name, entry.value)
        if fits and (value := _corrected(request, note.value, read)):
            found.append((note, value))
    return found


def _with_new_part(request: ChangeNote, note: Note, read: Read) -> str | None:
    """Replace the part of the value that the request names. None if it is not clear which that is."""
    told, words = [word for word in read(request.name) if word.plays(*ATTRIBUTES)], read(note.value)
    labels = [at for at, word in enumerate(words[:-1]) if word.plays(*ATTRIBUTES)]
    start = next((at + 1 for at in labels if words[at].among(told)), 0)
    end = next((at for at in labels if at >= start), len(words))
    part = [word for word in words[start:end] if not word.plays("is")]
    if not part or (
        labels and not start and not told and not any(w.plays(*ATTRIBUTES) for w in read(note.name))
    ):
        return None
    figures = [word for word in part if word.plays("value", "day")]
    if len(part) > 1 and part != figures and (figures or any(w.plays("value") for w in read(request.value))):
        return None
    return note.value[: part[0].start] + request.value + note.value[part[-1].end :]


def _is_about(about: Sequence[Word], name: Sequence[Word], value: Sequence[Word]) -> bool:
    """Whether a note holds all that the request names. Ravi's birthday is not his mother's."""
    things = [w for w in content(about) if not (w.plays("light") or w.members or w.text in SELF)]
    has_all = all(word.among((*name, *value)) for word in things)
    return bool(about) and has_all and all(w.among(about) for w in name if w.plays("relative"))


def _bare(word: Word) -> str:
    """A word without an ordinal's ending: `14` for `14th`."""
    is_ordinal = word.text.endswith(("st", "nd", "rd", "th")) and word.text[0].isdecimal()
    return "".join(takewhile(str.isdecimal, word.text)) if is_ordinal else word.text


def _corrected(request: ChangeNote, old: str, read: Read) -> str | None:
    """The value with the denied words replaced. None unless it has them just once."""
    words, wrong, right = read(old), list(map(_bare, read(request.old))), read(request.value)
    starts = [at for at in range(len(words)) if list(map(_bare, words[at : at + len(wrong)])) == wrong]
    if len(starts) != 1:
        return None
    start, end = starts[0], starts[0] + len(wrong)
    # Either side may leave out the month.
    if right[-1].plays("day") and not words[end - 1].plays("day"):
        end += end < len(words) and words[end].plays("day")
    elif right[0].plays("day") and not words[start].plays("day"):
        start -= start > 0 and words[start - 1].plays("day")
    elif end - start > 1 and words[end - 1].plays("day") and not any(word.plays("day") for word in right):
        end -= 1
    return old[: words[start].start] + request.value + old[len(old[: words[end - 1].end].rstrip(",.।")) :]
