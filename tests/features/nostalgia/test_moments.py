from random import Random

import pytest

from gb.messages import Reaction
from gb.quoting.funny_moments import funny_moments
from tests.support.exports import NOON, load, said, telegram
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of

JOKE = "maine cooker mein chai bana di aur seeti ka wait kar raha tha"
OTHER = "gym ki membership li thi, ab sirf selfie lene jaata hoon"


def joke(group, text=JOKE, laughers=(ASHA, MEERA), **fields):
    group.send(text, RAVI, **fields)
    line = group.last
    for member in laughers:
        group.world.now += 20
        group.send("hahaha 😂", member)
    return line


def found(group, limit=5, **options):
    quotes = funny_moments(group.chat, group.world.engine, since=0, until=2**40, limit=limit, **options)
    return [quote.open_text for quote in quotes]


def test_more_laughers_rank_higher_and_a_sample_varies(group):
    joke(group, OTHER, [ASHA, ASHA, ASHA, ASHA])
    group.world.now += 86400
    joke(group)
    assert found(group) == [JOKE, OTHER]
    assert {found(group, 1, random=Random(seed))[0] for seed in range(30)} == {JOKE, OTHER}


def test_a_reply_names_its_line(group):
    line = joke(group, laughers=())
    group.send("kal office kaun kaun aa raha hai", KABIR)
    group.send("bhai tu sach mein namuna hai 🤣", MEERA, to=line)
    assert found(group) == [JOKE]


@pytest.mark.parametrize("doubt", ["late", "after two members"])
def test_a_laugh_that_may_be_about_something_else_needs_a_second(group, doubt):
    if doubt == "after two members":
        group.send("good morning", KABIR)
    joke(group, laughers=())
    group.world.now += 300 if doubt == "late" else 10
    group.send("hahaha", ASHA)
    assert found(group) == []
    group.send("😂😂", MEERA)
    assert found(group) == [JOKE]


def test_laughing_at_ones_own_picture_is_not_about_the_line_before(group):
    joke(group, laughers=())
    group.send("", ASHA, media="photo")
    group.send("😂😂", ASHA)
    assert found(group) == []


def test_own_laughter_forwards_links_and_quiet_members_do_not_count(group):
    for text, fields in [
        (OTHER, {"laughers": [RAVI]}),
        (OTHER, {"forwarded": True}),
        (f"{OTHER} https://example.com", {}),
        ("hahahahahahaha lol lol lol lmao", {}),
    ]:
        joke(group, text, **fields)
        group.world.now += 86400
    assert found(group) == []
    joke(group)
    group.send("/chup", RAVI)
    assert found(group) == []


@pytest.mark.parametrize(
    "trouble",
    ["meri dadi nahi rahi", "papa ICU mein hain", "Om Shanti 🙏", "mujhse baat mat karna, this is not funny"],
)
@pytest.mark.parametrize("before", [True, False])
def test_nothing_near_trouble(group, trouble, before):
    if before:
        group.send(trouble, KABIR)
    joke(group)
    if not before:
        group.send(trouble, KABIR)
    group.world.now += 86400
    joke(group, OTHER)
    assert found(group) == [OTHER]


def test_live_reactions_count_until_taken_back(world, group):
    line = joke(group, laughers=())
    world.handle(Reaction(group.id, line.id, RAVI, ("🤣",)))
    world.handle(Reaction(group.id, line.id, ASHA, ("👍",)))
    assert found(group) == []
    world.handle(Reaction(group.id, line.id, MEERA, ("🤣",)))
    assert found(group) == [JOKE]
    world.handle(Reaction(group.id, line.id, MEERA, ()))
    assert found(group) == []


def laughed(text, at):
    reactions = [{"type": "emoji", "emoji": "🤣", "count": 3, "recent": [{"from_id": "user1"}]}]
    return said(text, RAVI, at, reactions=[{"type": "paid", "count": 9}, *reactions])


def test_importing_again_adds_reactions_once_and_none_of_a_forgotten_member(world, group):
    hello = said("hello", at=NOON - 200, reactions="odd")
    load(world, telegram(hello, said(JOKE, RAVI, NOON - 100)))
    for _ in range(2):
        load(world, telegram(hello, laughed(JOKE, NOON - 100)))
    assert found(group) == [JOKE]
    assert world.db.execute("SELECT count(*), count(member) FROM reactions").fetchone() == (3, 1)
    group.send("/forgetme")
    group.press("Haan")
    world.wait(1)
    load(world, telegram(hello, laughed(JOKE, NOON - 100), laughed(OTHER, NOON - 50)))
    assert world.db.execute("SELECT count(*), count(member) FROM reactions").fetchone() == (4, 0)


def test_messenger_reactions(world, group):
    reactions = [{"reaction": "😆".encode().decode("latin-1"), "actor": "Asha"}, 7]
    message = {"sender_name": "Ravi", "timestamp_ms": NOON * 1000, "content": JOKE, "reactions": reactions}
    load(world, {"participants": [{"name": "Ravi"}], "title": "Adda", "messages": [message]})
    assert found(group) == [JOKE]


def test_r_offers_a_moment_then_another_and_keeps_one(world, group, other):
    assert "/import" in group.say("/r")
    load(world, telegram(laughed(JOKE, NOON - 86400), laughed(OTHER, NOON - 2 * 86400)))
    assert "nahi mili" in group.say("/r Asha")
    first, second = group.say("/r"), text_of(group.press("Koi aur"))
    assert {first.splitlines()[-1], second.splitlines()[-1]} == {JOKE, OTHER}
    assert "Ravi" in first and "2026" in first
    data = world.sent[-1][1].buttons[0][0].data
    assert "purana" in text_of(other.press_data(data))
    assert "#1 darj" in text_of(group.press("darj", MEERA))
    assert "pehle se" in text_of(group.press("darj"))
    assert second.splitlines()[-1] in group.say("/r")
    assert first.splitlines()[-1] in text_of(group.press("Chat se"))


@pytest.mark.parametrize(
    ("days", "label"), [(365, "beete saalon"), (28, "theek 1 mahine"), (50, "nahi mili"), (3, "/import")]
)
def test_on_this_day_says_how_old_its_lines_are(world, group, days, label):
    load(world, telegram(laughed(JOKE, NOON - days * 86400)))
    answer = group.say("GB on this day")
    assert label in answer and (JOKE in answer) == (days in (365, 28))


def test_the_post_is_off_by_default_silent_once_a_day_and_only_with_a_line(world, group):
    load(world, telegram(laughed(OTHER, NOON - 365 * 86400), laughed(JOKE, NOON - 364 * 86400)))
    with world.db.transaction():
        group.chat.configure(posts=(False,) * 7)
    group.send("/settings")
    assert world.wait(1) == [] and world.wait(hours=13) == []
    group.press("Aaj ke din")
    assert world.wait(1) == []
    (post,) = world.wait(hours=10)
    assert post.silent and JOKE in post.text and OTHER not in post.text
    world.restart()
    assert world.wait(hours=1) == [] and world.wait(days=1) == []
