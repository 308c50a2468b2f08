"""The jokes that members can ask for. Each `kind` names a set of lines in data/banter/lines.toml."""

from typing import Literal

from gb.core.requests import Caution, Request, Wording
from gb.values.people import People


class Tease(Request, intent="tease", caution=Caution.BANTER, answers_posts=True):
    """A jibe at GB, which gets a comeback."""

    kind: Literal["hush", "useless", "gaali", "threat", "bot"] = "hush"


class Wish(Request, intent="wish", caution=Caution.BANTER):
    """Wish, congratulate or praise someone."""

    kind: Literal["birthday", "congrats", "festival", "luck", "praise", "recovery"] = "congrats"
    who: People = People()


class TakeSide(Request, intent="side", caution=Caution.BANTER):
    """Give a joking opinion of members, or choose between them."""

    kind: Literal["agree", "backup", "opinion", "personal", "predict", "versus", "who"] = "opinion"
    who: People = People()
    #: Only checked for subjects that GB does not joke about. It is never repeated.
    question: Wording = Wording("")


class Roast(Request, intent="roast", label="Roast"):
    """Roast a member."""

    who: People = People()
