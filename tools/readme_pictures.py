"""Draws docs/pictures/ from a made-up chat played through the bot: `python -m tools.readme_pictures`."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from gb.language.engine import Engine
from gb.messages import Message, Person
from gb.reports import draw
from gb.reports.figures import Figure
from gb.statistics import cards
from gb.statistics.periods import DAY, last_days
from gb.statistics.scope import Scope
from gb.statistics.views import VIEWS
from tests.support.group import World

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_DAYS = 84
# How lively each hour is, from midnight.
_HOURS = (6, 3, 1, 0, 0, 0, 1, 2, 4, 6, 5, 5, 7, 11, 8, 4, 4, 6, 8, 10, 13, 18, 20, 13)
_WEEKDAYS = (0.8, 0.7, 0.9, 0.9, 1.4, 1.6, 1.2)


class Friend(NamedTuple):
    name: str
    talks: int
    #: The share of their lines that swear, at the start.
    swears: float
    answers: str
    lines: str


_FRIENDS = (
    Friend(
        "Ravi",
        9,
        0.2,
        "Asha",
        "bhai aaj cricket dekhne chalein|biryani mangwa lo koi|kya sixer mara yaar|"
        "scooty phir se band ho gayi|jugaad ho jayega tension mat lo|chai tapri pe milo|"
        "biryani ke bina cricket kaisa|udhaar kal pakka dunga|tapri wala udhaar maang raha hai",
    ),
    Friend(
        "Asha",
        7,
        0.04,
        "Zoya",
        "Goa ka plan pakka karo|tickets maine dekh li hain|sab log time pe aana|chai kaun pila raha hai",
    ),
    Friend(
        "Zoya",
        6,
        0.06,
        "Asha",
        "this meeting could have been an email|coffee first, plans later|I am stuck in traffic again",
    ),
    Friend("Kabir", 5, 0.3, "Ravi", "neend nahi aa rahi|kal se gym pakka|ek aur episode dekh leta hoon"),
    Friend("मीरा", 4, 0.02, "Zoya", "आज बारिश बहुत तेज़ है|घर पहुँच कर बताना|momos khane chalo na"),
    Friend("Gurpreet", 3, 0.1, "Kabir", "parathe ban gaye aa jao|gaadi main le aaunga|weekend pe milte hain"),
)
_SWEARING = ("chup kar saale", "kamine phone utha", "saala phir se late", "harami mera charger de")
_SLIPPED = (
    "tomorrow|definitely|restaurant|birthday|important|interview|beautiful|presentation|apartment|"
    "something|chocolate|breakfast|afternoon|expensive|different|wonderful|yesterday|impossible"
)


def _typo(random: Random) -> str:
    """A fresh slip each time: the bot would learn a repeated one as the group's own word."""
    word = random.choice(_SLIPPED.split("|"))
    at = random.randrange(2, len(word) - 2)
    return f"I said {word[:at]}{word[at + 1]}{word[at]}{word[at + 2 :]}"


def _times(random: Random, midnight: float) -> Iterator[tuple[float, float]]:
    """When each message is sent, and how far through the story that is."""
    for day in range(_DAYS):
        progress = day / _DAYS
        count = round((30 + 22 * progress) * _WEEKDAYS[day % 7] * random.uniform(0.6, 1.4))
        for hour in sorted(hour + random.random() for hour in random.choices(range(24), _HOURS, k=count)):
            yield midnight + day * DAY + hour * 3600, progress


def play(world: World) -> Scope:
    """Twelve weeks in which six friends talk more and swear less."""
    random, group = Random(5), world.group(-100)
    latest: dict[str, Message] = {}
    # A world starts at noon on a Monday.
    for time, progress in _times(random, world.now + DAY / 2 + 6 * DAY):
        world.now = time
        [friend] = random.choices(_FRIENDS, [each.talks for each in _FRIENDS])
        text = random.choice(friend.lines.split("|"))
        if random.random() < friend.swears * (1 - 0.75 * progress):
            text = random.choice(_SWEARING)
        elif random.random() < 0.04:
            text = _typo(random)
        elif random.random() < 0.03:
            text = f"https://example.com/{random.randrange(1000)}"
        [whom] = random.choices([friend.answers, "Ravi", None], [3, 1, 9])
        sender = Person(_FRIENDS.index(friend) + 1, friend.name)
        group.send(text, sender, latest.get(whom or ""))
        latest[friend.name] = group.last
    return Scope(group.chat, last_days(_DAYS, world.now), world.now, engine=lambda: world.engine)


def save(name: str, figure: Figure) -> None:
    """Two thirds of the size and few colours, which is plenty for a README."""
    image = Image.open(BytesIO(draw.draw(figure).png))
    small = image.resize((image.width * 2 // 3, image.height * 2 // 3), Image.Resampling.HAMMING)
    path = PICTURES / f"{name}.png"
    small.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        world = World(Path(home), Engine(None))
        scope = play(world)
        for view in ("quotes", "activity", "trend"):
            save(view, VIEWS[view].build(scope).figure)
        ravi = next(key for key, name in scope.labels.items() if name == "Ravi")
        save("me", cards.member_card(scope, ravi).figure)


if __name__ == "__main__":
    main()
