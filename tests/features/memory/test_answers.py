import pytest

from gb.messages import Entity
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned, text_of


@pytest.fixture(autouse=True)
def past(world, group):
    for talk in (
        [(RAVI, "Goa ka budget 18000 rakhte hain"), (MEERA, "villa dekho https://example.com/casa-azul")],
        [(KABIR, "kal match dekha"), (RAVI, "Goa mein bheed bahut hoti hai")],
        [(KABIR, "ab budget kitna hai?"), (MEERA, "12000"), (RAVI, "haha")],
        [(KABIR, "mera kiraya badh gaya, 22000 ho gaya"), (ASHA, "wifi password tigerlily hai")],
    ):
        for member, text in talk:
            group.say(text, member)
        world.wait(days=2)


def test_a_short_answer_comes_with_its_question_and_the_latest_first(group):
    replies = group.send("GB budget kitna decide hua")
    said = text_of(replies)
    assert said.index("ab budget kitna hai?") < said.index("12000") < said.index("18000")
    assert not mentioned(replies)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Ravi ne Goa ke baare mein kya bola tha?", "bheed"),
        ("villa ka link bhej", "casa-azul"),
        ("Kabir ka rent kitna hai", "22000"),
        ("बजट कितना तय हुआ था", "12000"),
    ],
)
def test_a_question_gets_quotes(group, question, answer):
    assert answer in group.say(f"GB {question}")


def test_with_no_evidence_gb_says_so(group, other):
    assert group.send("GB Ravi ne Ladakh ke baare mein kya bola tha?")[-1].source == "puzzled"
    assert other.send("GB budget kitna decide hua")[-1].source == "puzzled"


def test_nothing_hidden_is_shown_or_confirmed(group):
    group.say("killer butler hai", KABIR, entities=(Entity(7, 13, "spoiler"),))
    assert "tigerlily" not in group.say("GB Asha ne wifi ke baare mein kya bola tha")
    for guess in ("tigerlily", "butler"):
        assert group.send(f"GB {guess} kisne bola tha")[-1].source == "puzzled"
    group.say("/chup", KABIR)
    assert "22000" not in group.say("GB Kabir ka rent kitna hai")
    assert "ab budget" not in group.say("GB budget kitna decide hua")


def test_a_button_gives_more(world, group):
    for day in range(5):
        group.say(f"biryani ka {day} number wala dhaba badhiya hai", MEERA)
        world.wait(days=1)
    first = group.say("GB Meera ne biryani ke baare mein kya bola tha")
    more = text_of(group.press("Aur dikhao"))
    assert (first.count("dhaba"), more.count("dhaba")) == (3, 2)


def test_a_statement_that_answers_leads_and_is_not_shown_as_context(world, group):
    for text, by in (("mere naye kutte ka naam Bruno hai", RAVI), ("pakka done", RAVI), ("arre wah", KABIR)):
        world.now += 60
        group.say(text, by)
    for question in ("Ravi ke kutte ka naam kya hai?", "Bruno kaun hai?"):
        assert group.say(f"GB {question}").splitlines()[1] == "mere naye kutte ka naam Bruno hai"
