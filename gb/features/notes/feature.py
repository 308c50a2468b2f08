"""Declares the notes' commands, handlers and ticks."""

import re

from gb.core.arguments import Arguments
from gb.core.declarations import Command, Feature
from gb.core.shared_requests import GuessNote, Question
from gb.features.notes import countdowns, requests, saving, showing, wishing

#: `wifi hunter2`, or `"ghar ka pata" Gali 4`. Phones curl their quotes. One line break after the name is
#: a separator, and the indent after it is kept.
_NAME_AND_VALUE = re.compile(
    r"""(?:["“”„](?P<quoted>[^"“”\n]*)["“”]|['‘](?P<quoted2>[^\n]*?)['’](?!\S)|(?P<word>[^\s"“”„]\S*))
    [^\S\n]*\n?(?P<value>.*)""",
    re.VERBOSE | re.DOTALL,
)


def _yk(args: Arguments) -> requests.SaveNote:
    if not (match := _NAME_AND_VALUE.fullmatch(args.text)):
        return requests.SaveNote(args.text, exact=bool(args.text))
    name = match["quoted"] or match["quoted2"] or (match["word"] or "").rstrip(":=")
    return requests.SaveNote(match["value"], " ".join(name.split()), exact=True)


def _whole_name(args: Arguments) -> str:
    """Read all the arguments as a note's name, which then needs no quotes."""
    note = _yk(args)
    return args.text if note.value else note.name


FEATURE = Feature(
    handlers={
        requests.SaveNote: saving.save,
        requests.ChangeNote: saving.change,
        requests.TakeBackNote: saving.take_back,
        requests.OfferToForget: saving.offer_to_forget,
        requests.ForgetNote: saving.forget,
        requests.KeepMaskedAnswer: saving.keep_masked_answer,
        requests.ShowNote: showing.by_name,
        requests.PickNote: showing.pick,
        requests.ShowNotesAbout: showing.about,
        requests.CountDown: countdowns.count_down,
        requests.ListUpcoming: countdowns.list_upcoming,
        Question: showing.answer,
        GuessNote: showing.guess,
    },
    stored={requests.SaveNote: saving.stored},
    commands=[
        Command(("yk", "yaadkar"), _yk, "naam value", "kuch yaad karwao", showing.USAGE),
        Command(
            ("yd", "yaaddila"),
            lambda args: requests.ShowNote(_whole_name(args)),
            "naam",
            "yaad dilata hoon; khaali bhejo toh poori list",
        ),
        Command(
            ("bj", "bhulja"),
            lambda args: requests.ForgetNote(name=_whole_name(args)),
            "naam",
            "bhool jaata hoon",
        ),
    ],
    ticks=[lambda ctx: ctx.daily(wishing.wish_today)],
)
