"""Declares the commands, handlers and jobs that read the chat's history."""

from gb.core.arguments import Arguments, number_in
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Request
from gb.core.shared_requests import CheckNote, Question, ShowStanding
from gb.features.memory import answers, catch_up, counting, paging, requests, search, topics


def _summary(args: Arguments) -> Request:
    # A larger number is a year.
    is_count = 0 < (messages := number_in(args.text)) < 2000
    return requests.Summarise(messages=messages) if is_count else requests.Summarise(args.period())


def _topics(args: Arguments) -> Request:
    if args.text and not args.is_period(args.text):
        return requests.ShowTopic(args.text)
    return requests.ListTopics(args.period())


FEATURE = Feature(
    handlers={
        Question: answers.answer,
        CheckNote: answers.start_check,
        requests.Search: search.search,
        requests.ShowMore: paging.show_more,
        requests.Summarise: catch_up.summarise,
        requests.Count: counting.start,
        ShowStanding: counting.start_standing,
        requests.ListTopics: topics.start_list,
        requests.ShowTopic: topics.by_name,
        requests.TellAbout: topics.about,
        requests.PressTopic: topics.press,
        requests.ShowMentions: topics.start_mentions,
    },
    commands=[
        Command(("summary", "tldr"), _summary, "[kab]", "kya miss kiya"),
        Command(
            ("dhoond", "search"),
            lambda args: requests.Search(args.text),
            "shabd",
            "purane messages mein khoj",
            "Kisi ek ke, ya kisi samay ke: /dhoond goa Ravi 30d",
        ),
        Command(("topics",), _topics, "[30d|naam]", "group kiski baat karta hai", "/topics 30d\n/topics goa"),
    ],
    jobs={
        "answer": JobKind(answers.look, "quick"),
        "worded answer": JobKind(answers.look, "model"),
        "later change": JobKind(answers.check_note, "quick"),
        "search": JobKind(search.find, "quick"),
        "summary": JobKind(catch_up.write_summary, "quick"),
        "worded summary": JobKind(catch_up.write_summary, "model"),
        "count": JobKind(counting.count, "quick"),
        "standing": JobKind(counting.count_standing, "quick"),
        "topics": JobKind(topics.list_topics, "quick"),
        "topic": JobKind(topics.show_topic, "quick"),
        "edge": JobKind(topics.show_mentions, "quick"),
    },
)
