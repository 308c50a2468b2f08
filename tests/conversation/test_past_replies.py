from contextlib import closing

import pytest

from gb.conversation.past_replies import MOST, past_replies
from gb.core.context import JobContext
from gb.messages import GB, Entity, Message
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.log import Imported, Log
from gb.store.members import Members
from gb.store.notes import Notes
from gb.store.reactions import Reactions
from gb.store.search import index
from tests.support.group import ASHA, KABIR, MEERA, RAVI

PROMPT = "chai peene kaun chalega"
ANSWER = "main toh hamesha taiyaar"


def exchange(group, prompt=PROMPT, answer=ANSWER, **fields):
    group.world.now += 3600
    group.send(prompt, ASHA)
    group.send(answer, RAVI, **fields)
    group.laugh()


def ask(group, text=PROMPT):
    group.world.now += 3600
    group.send(text, KABIR)
    key = Log(group.chat).find(group.id, group.last.id).key
    with closing(Database(group.world.db.path, read_only=True)) as db:
        return dict(past_replies(JobContext(group.world.services, Chats(db).find(group.id), {}), text, key))


def test_confidence_follows_how_near_the_prompt_is(group):
    exchange(group)
    assert ask(group, "Chaai pine kaun chlega??")[ANSWER] >= 0.7
    assert 0.55 < ask(group, "chai peene kaun chalegi")[ANSWER] < ask(group)[ANSWER]
    assert 0 < ask(group, "office kaun chalega")[ANSWER] < 0.35
    assert ask(group, "laptop kharab ho gaya") == {}


def test_a_negated_prompt_is_not_the_same_prompt(group):
    exchange(group, "aaj party mein aa raha hoon", "badhiya, milte hain")
    assert ask(group, "aaj party mein nahi aa raha hoon")["badhiya, milte hain"] < 0.5


def test_an_explicit_reply_is_found_later_and_ranks_first(group):
    group.send(PROMPT, ASHA)
    asked = group.last
    group.send("baarish ho rahi", MEERA)
    group.laugh()
    group.world.now += 7200
    group.send(ANSWER, RAVI, to=asked)
    group.laugh()
    assert list(ask(group)) == [ANSWER, "baarish ho rahi"]


def test_a_next_message_must_be_soon_by_another_and_no_reply_to_something_else(group):
    group.send("match dekha", MEERA)
    exchange(group, to=group.last)
    group.send(PROMPT, ASHA)
    group.send("koi toh bolo", ASHA)
    group.laugh()
    group.send(PROMPT, ASHA)
    group.world.now += 600
    group.send("good night", RAVI)
    group.laugh()
    assert ask(group) == {}


def test_imported_history_goes_by_time(group):
    group.send("hello")
    with group.world.db.transaction():
        for name, time, text in (("Old Ravi", 1060, ANSWER), ("Old Asha", 1000, PROMPT)):
            entry = Message(group.id, 0, RAVI, time, text)
            member = Members(group.chat).meet_in_file(name, None, saved=False).key
            key = Log(group.chat).add(entry, member, None, "chat", public=True, imported=Imported("whatsapp"))
            index(group.world.db, key, group.world.engine.analyse(text).terms)
            Reactions(group.chat).add_imported(key, [(None, "🤣")])
    assert list(ask(group)) == [ANSWER]


def answered_by(group, people, prompt, answer, hours_apart=1):
    """An exchange at which nobody laughs."""
    for person in people:
        group.world.now += 3600 * hours_apart
        group.send(prompt, ASHA)
        group.send(answer, person)


@pytest.mark.parametrize(
    ("people", "hours_apart", "said"),
    [
        ((RAVI, MEERA, RAVI), 1, True),
        ((RAVI, MEERA), 1, False),
        ((RAVI, RAVI, RAVI), 1, False),
        ((RAVI, MEERA, KABIR), 0, False),
    ],
)
def test_without_laughter_only_a_catchphrase_is_said(group, people, hours_apart, said):
    answered_by(group, people, PROMPT, ANSWER, hours_apart)
    assert (ANSWER in ask(group)) == said


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("aur kya khabar hai", "Sameer ko HIV hai"),
        ("aur kya khabar hai", "uska affair chal raha hai"),
        ("aur kya khabar hai", "Rahul ki naukri gayi"),
        ("kya Sameer ko HIV hai", "haan"),
    ],
)
def test_news_is_no_catchphrase_however_often_it_is_told(group, prompt, answer):
    answered_by(group, (RAVI, MEERA, KABIR), prompt, answer)
    assert ask(group, prompt) == {}


def test_chats_are_apart(group, other):
    exchange(group)
    alone = ask(group)
    assert ask(other) == {}
    for _ in range(20):
        exchange(other, "chai chai", "bas kar")
    assert ask(group) == alone != {}


@pytest.mark.parametrize(
    ("answer", "fields"),
    [
        (ANSWER, {"forwarded": True}),
        ("Meera chalegi", {"entities": (Entity(0, 5, "mention"),)}),
        ("/help", {}),
        ("GB tu chal", {}),
        ("call kar 9876543210", {}),
        ("chal " * 40, {}),
        ("chup chamar", {}),
        ("Chai peene kaun chalega!", {}),
    ],
)
def test_what_is_never_repeated(group, answer, fields):
    exchange(group, answer=answer, **fields)
    assert ask(group) == {}


def test_gbs_own_words_are_never_repeated(group):
    group.send(PROMPT)
    with group.world.db.transaction():
        message = Message(group.id, 9999, GB, int(group.world.now), ANSWER)
        Log(group.chat).add(message, Members(group.chat).meet(GB).key, None, "bot", public=False)
    assert ask(group) == {}


@pytest.mark.parametrize("person", [ASHA, RAVI])
@pytest.mark.parametrize("column", ["quiet", "forgotten"])
def test_members_who_opted_out_are_skipped(group, person, column):
    exchange(group)
    assert ANSWER in ask(group)
    members = Members(group.chat)
    members.update(members.meet(person), **{column: 1})
    assert ask(group) == {}


@pytest.mark.parametrize(("value", "said"), [("Hamesha-Taiyaar", False), ("toh", False), ("ham", True)])
def test_a_note_value_typed_in_public_is_not_said(group, value, said):
    exchange(group)
    Notes(group.chat).add("wifi", value, None, group.world.now)
    assert (ANSWER in ask(group)) == said


def test_the_answer_to_a_question_about_a_secret_is_not_said(group):
    exchange(group, "netflix ka password kya hai", "kaunsa wala")
    group.send("ghar wala", ASHA)
    group.send("sunflower", RAVI)
    group.laugh()
    assert ask(group, "netflix ka password kya hai") == ask(group, "ghar wala") == {}


def test_replies_are_distinct_and_few(group):
    for answer in [
        "haan",
        "haaan",
        "nahi",
        "chalo",
        "ruko",
        "abhi",
        "kal",
        "thanda",
        "garam",
        "adrak",
        "tapri",
    ]:
        exchange(group, answer=answer)
    found = ask(group)
    assert len(found) == MOST
    assert list(found.values()) == sorted(found.values(), reverse=True)


def test_an_old_exact_match_is_found_among_common_words(group):
    exchange(group, "kya hai", "kuch nahi")
    for number in range(100):
        group.send(f"kya scene hai aaj {number}")
    assert ask(group, "kya hai")["kuch nahi"] >= 0.7


@pytest.mark.parametrize("text", ["???", '" OR * NEAR(', "😂", "la " * 1300])
def test_odd_prompts_find_nothing(group, text):
    exchange(group)
    assert ask(group, text) == {}
