"""Declares the polls' command and handlers."""

from gb.core.arguments import Arguments, InWords
from gb.core.declarations import Command, Feature
from gb.features.polls import counting, posting
from gb.features.polls.requests import ClosePoll, CountPoll, MakePoll, RemovePoll, TypeVote


def _poll(args: Arguments) -> CountPoll | InWords:
    return (
        CountPoll("command") if args.text.lower() in ("result", "results") else InWords(MakePoll, args.text)
    )


FEATURE = Feature(
    handlers={
        MakePoll: posting.post,
        RemovePoll: posting.remove,
        CountPoll: counting.count,
        ClosePoll: counting.close,
        TypeVote: counting.refuse_typed_vote,
    },
    stored={MakePoll: posting.stored},
    missed=[counting.awaiting_vote],
    commands=[Command(("poll",), _poll, "[sawaal:] A, B ya C", "poll banao", "Nateeja: /poll result")],
)
