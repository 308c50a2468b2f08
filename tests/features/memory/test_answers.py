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


def test_a_short_answer_comes_with_its_question_and_a_later_change_is_marked(group):
    replies = group.send("GB budget kitna decide hua")
    said = text_of(replies)
    places = [said.index(part) for part in ("18000", "Baad mein", "ab budget kitna hai?", "12000")]
    assert places == sorted(places)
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
        assert group.say(f"GB {question}").splitlines()[1].endswith(": mere naye kutte ka naam Bruno hai")


def test_the_answer_may_come_lines_after_the_words(world, group):
    lines = ("quiz night rakh rahe hain", "wah", "mast idea", "kab hai?", "8-9 february")
    for text, by in zip(lines, (RAVI, MEERA, KABIR, MEERA, RAVI), strict=True):
        group.say(text, by)
    assert "8-9 february" in group.say("GB quiz night kab hone wali thi?")


def test_a_near_miss_is_marked_as_a_guess(group):
    group.say("library membership 600 ki hai", RAVI)
    assert group.send("GB gym membership kitne ki thi?")[-1].source in ("unsure", "puzzled")


def test_the_other_language_finds_it(group):
    group.say("there was a theft in our hostel last night", RAVI)
    assert "theft" in group.say("GB hostel me chori kab hui thi?")


def test_a_note_comes_with_the_talk_that_changed_it(world, group):
    group.say('/yk "farewell date" 12 march')
    assert "Uske baad" not in group.say("GB farewell ki date kya hai?")
    world.wait(days=2)
    group.say("farewell ki date badal gayi, ab 19 march final", RAVI)
    said = group.say("GB farewell ki date kya hai?")
    assert said.index("12 march") < said.index("Uske baad") < said.index("19 march")


def test_letters_inside_a_code_are_found(group):
    group.say("meri flight 6E2134 hai", RAVI)
    assert "6E2134" in group.say("/dhoond 2134")
