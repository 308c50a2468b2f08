"""Replays the exchanges that the manual shows, in its `chat` blocks."""

import re

from gb.messages import Person
from tests.support.group import ASHA, KABIR

MEMBERS = {person.name: person for person in (ASHA, Person(2, "Ravi", "ravi_k"), Person(5, "Neha"), KABIR)}
BLOCK = re.compile(r"^```chat\n(.*?)^```", re.M | re.S)
#: `Asha: hello`, `Asha (replying): hello`, `Asha taps 👍` or `(3 hours later)`.
_STEP = re.compile(
    r"(?P<name>\w+)(?:(?P<replying> \(replying\))?: (?P<text>.+)| taps (?P<label>.+))"
    r"|\((?P<count>\d+) (?P<unit>minutes|hours|days) later\)"
)


def _shown(replies):
    for reply in replies:
        lines = [line for line in reply.text.splitlines() if line]
        lines += ["(a picture)"] * (reply.picture is not None)
        if labels := [f"[{button.label}]" for row in reply.buttons for button in row]:
            lines.append(" ".join(labels))
        yield from (f"{'      ' if at else '  GB: '}{line}" for at, line in enumerate(lines))


def replay(group, exchange):
    """The exchange, with GB's lines as the bot gives them now. Asha, Ravi and Neha are in the group."""
    world, lines = group.world, []
    for step in (_STEP.fullmatch(line) for line in exchange.splitlines() if not line.startswith(" ")):
        world.now += 20
        if step["unit"]:
            replies = world.wait(**{step["unit"]: int(step["count"])})
        elif step["label"]:
            replies = group.press(step["label"], MEMBERS[step["name"]])
        else:
            last = max(group.last, group.gb_last, key=lambda message: message.id)
            replies = group.send(step["text"], MEMBERS[step["name"]], last if step["replying"] else None)
        lines += [step[0], *_shown(replies)]
    return "".join(f"{line}\n" for line in lines)


def replay_page(group, page):
    """The page with all its exchanges replayed, in order, in one group."""
    group.say("/start")
    for name in ("Asha", "Ravi", "Neha"):
        group.say("hi", MEMBERS[name])
    return BLOCK.sub(lambda block: f"```chat\n{replay(group, block[1])}```", page)
