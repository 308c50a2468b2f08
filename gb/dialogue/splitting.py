"""Finds two requests in one message: `list me chini daal aur 6 baje doodh yaad dilana`."""

import re
from functools import cache

from gb.core.message_context import MessageContext
from gb.core.requests import Caution, fields_of
from gb.dialogue import thresholds
from gb.dialogue.amendment import Amend
from gb.understanding.heard import Heard, hear
from gb.understanding.resolver import resolve

#: Where a second request may start: `, aur `, ` and then `, `. `.
_JOINT = re.compile(
    r"(?:[,.;।]?\s+(?:aur|and|phir|fir|also|then|plus|और|फिर)\b)+\s+|[,.;।]\s+|\n", re.IGNORECASE
)
_MOST_JOINTS, _LONGEST, _FEWEST_WORDS = 8, 400, 2


def _weight(part: Heard) -> float:
    """How surely this is a request by itself; 0 if it is not."""
    kind = part.kind
    if (
        not kind
        or kind.caution is Caution.BANTER
        or kind is Amend
        or not (kind.label or kind.answers_posts)
        or part.guess.probability < thresholds.SURE
        or len(part.words) < _FEWEST_WORDS
    ):
        return 0
    request, doubt = resolve(part, kind)
    return part.guess.probability if request.stands_alone() and not doubt else 0


def split(ctx: MessageContext, heard: Heard) -> list[Heard]:
    """The message's requests, if it has several that each stand alone, and one changes something."""
    text = heard.text
    joints = list(_JOINT.finditer(text))[:_MOST_JOINTS] if len(text) <= _LONGEST else []

    @cache
    def part(start: int, end: int) -> tuple[float, Heard]:
        said = hear(ctx, text[start:end])
        return _weight(said), said

    @cache
    def split_from(start: int) -> list[tuple[float, Heard]]:
        best, best_weight = [], 0.0
        for joint in (joint for joint in joints if joint.start() > start):
            if not (first := part(start, joint.start()))[0]:
                continue
            parts = [first, *(split_from(joint.end()) or [part(joint.end(), len(text))])]
            kinds = [said.kind for _, said in parts]
            # A bare comma also separates a list's items, and a few of those can look like a weak request.
            is_plain = any(map(str.isalpha, joint[0])) or all(kind and kind.label for kind in kinds)
            changes = any(kind and kind.caution is not Caution.HARMLESS for kind in kinds)
            if is_plain and changes and (weight := parts[0][0] * parts[1][0]) > best_weight:
                best, best_weight = parts, weight
        return best

    parts = [said for _, said in split_from(0)]
    return [] if "\n" not in text and _is_one_run_of_items(heard, parts) else parts


def _is_one_run_of_items(heard: Heard, parts: list[Heard]) -> bool:
    """Whether the parts only fill one list, as the halves of `list me aloo, pyaz aur adrak daal` do."""
    kind = heard.kind
    if not kind or any(part.guess.intent != heard.guess.intent for part in parts):
        return False
    texts = {name: field for name, field in fields_of(kind).items() if field.type is str}
    requests = [resolve(part, kind)[0] for part in parts]
    name_different_things = any(
        len({getattr(request, name) for request in requests} - {None, ""}) == len(parts)
        for name, field in texts.items()
        if not field.many
    )
    return any(field.many for field in texts.values()) and not name_different_things
