"""Every probability and time limit by which the dialogue decides, in one place."""

from typing import NamedTuple

from gb.core.requests import Caution
from gb.understanding.heard import Heard


class Bar(NamedTuple):
    """How likely a kind of request must be."""

    #: Under this it is passed over.
    consider: float
    #: From this GB acts. In between it offers a button, if the request is costly or has a rival.
    act: float


BARS = {
    Caution.HARMLESS: Bar(0.3, 0.55),
    Caution.COSTLY: Bar(0.3, 0.65),
    Caution.CHECKED: Bar(0.15, 0.15),
    Caution.OVERWRITES: Bar(0.5, 0.5),
    Caution.EXCUSE: Bar(0.5, 0.5),
    Caution.BANTER: Bar(0.35, 0.35),
}
#: A request from here is one even where GB was not plainly called, and each half of a double one needs it.
SURE = 0.8
#: From here a reading beats the chance that the sentence asks about a note or the chat's past.
LIKELY = 0.55
#: With this much chance of being a question, a sentence that plainly names a note asks for it.
MAY_ASK = 0.05
#: How much likelier a question is if the chat has used its words.
ODDS_IF_SPOKEN_OF = 5
#: How much likelier a correction is just after an action, and how much less likely at other times.
ODDS_AFTER_ACTING = 2.5
#: Small talk whose likeliest move is under this would only be shrugged at.
UNCLEAR_TALK = 0.3
#: If the costly requests have this much between them and none was done, GB says that it did nothing.
LOOKS_LIKE_AN_ORDER = 0.3
#: A variant of a request is weighed against the likeliest from this share of their probability.
WORTH_WEIGHING = 0.08
#: From here, a sentence that reads as a whole payment is offered as one.
WORTH_OFFERING = 0.03
#: How much less likely a reading is if its parts do not add up.
ODDS_IF_REFUSED = 0.1
#: GB stores an outcome unasked if it has this share of the weight of all readings, and this probability.
STANDS_OUT, PLAUSIBLE = 0.7, 0.3

#: Seconds for which a question takes an answer: one that replies to it, and any other.
QUESTION_BY_REPLY, QUESTION = 3600, 900
#: Seconds for which a member's very next message may amend, or give free text, without calling GB.
NEXT_MESSAGE = 120
#: Seconds for which a bare `nahi 620 tha` means the last action, and for which `undo` does.
AMEND, UNDO = 3600, 86400
#: Seconds for which a reply or an edit still finds the action.
REMEMBERED = 7 * 86400
#: Seconds for which `ek aur` repeats a request.
REPEAT = 600


def is_clear_request(heard: Heard) -> bool:
    """Whether a sentence surely asks for something. Banter and questions, with no label, do not count."""
    return bool(heard.kind and heard.kind.label and heard.guess.probability > SURE)
