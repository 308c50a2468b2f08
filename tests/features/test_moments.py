from random import Random

import pytest

from gb.features.nostalgia.moments import funny_moments
from tests.support.group import ASHA, KABIR, MEERA, RAVI

JOKE = "maine cooker mein chai bana di aur seeti ka wait kar raha tha"
OTHER = "gym ki membership li thi, ab sirf selfie lene jaata hoon"


def joke(group, text=JOKE, laughers=(ASHA, MEERA), **fields):
    group.send(text, RAVI, **fields)
    said = group.last
    for member in laughers:
        group.world.now += 20
        group.send("hahaha 😂", member)
    return said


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
    said = joke(group, laughers=())
    group.send("kal office kaun kaun aa raha hai", KABIR)
    group.send("bhai tu sach mein namuna hai 🤣", MEERA, to=said)
    assert found(group) == [JOKE]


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
