"""How the chat's own words are reached. The catch-all handler calls `corrections` for each message."""

from gb.core.arguments import ADD, DELETE, LIST, Arguments, as_subject
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Refusal
from gb.features.spelling import learned_words, votes
from gb.features.spelling.requests import ChangeWords, LearnArticle, ListWords, VoteOnCorrection


def _shabd(args: Arguments) -> ChangeWords | ListWords:
    verb, rest = args.split()
    if verb in ADD:
        return ChangeWords("add", rest)
    if verb in DELETE | {"unlearn", "bhulja"}:
        return ChangeWords("del", rest)
    if verb and verb not in LIST and not verb.isdecimal():
        raise Refusal("Aise: /shabd, /shabd add jugaadu, /shabd del jugaadu", repeats_members=False)
    return ListWords(rest or verb)


FEATURE = Feature(
    handlers={
        VoteOnCorrection: votes.record,
        LearnArticle: learned_words.learn,
        ListWords: learned_words.show,
        ChangeWords: learned_words.change,
    },
    commands=[
        Command(("new",), as_subject(LearnArticle), "topic", "Wikipedia se naye shabd seekhta hoon"),
        Command(
            ("shabd", "words"),
            _shabd,
            "",
            "is group se seekhe shabd; add, del bhi",
            "/shabd add jugaadu\n/shabd del jugaadu",
        ),
    ],
    jobs={
        "word list": JobKind(learned_words.list_words, "quick"),
        "lesson": JobKind(learned_words.learn_article, "wikipedia"),
    },
)
