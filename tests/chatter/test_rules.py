import copy
import json
from datetime import datetime
from random import Random

import pytest

from gb.chatter.distress import is_distress
from gb.chatter.rules import MOST_FILE_BYTES, SmallTalk, Therapist
from gb.language.terms import Terms
from gb.language.translit import Transliterator

TERMS = Terms(Transliterator())
OWN, DOCTOR = SmallTalk(TERMS, None), Therapist(TERMS)


def talk(bot, *texts, seed=1):
    state, random, answers = {}, Random(seed), []
    for text in texts:
        before = copy.deepcopy(state)
        answer = bot.respond(text, state, name="Asha", now=datetime(2025, 3, 14, 18, 5), random=random)
        assert state == before
        state = json.loads(json.dumps(answer.state)) if answer else state
        answers.append(answer)
    return answers


def said(bot, *texts, seed=1):
    return talk(bot, *texts, seed=seed)[-1].text


def rule(pattern, template, that=""):
    return (
        f"<category><pattern>{pattern}</pattern><that>{that}</that><template>{template}</template></category>"
    )


@pytest.fixture
def operator(tmp_path):
    def load(*rules):
        (tmp_path / "mine.aiml").write_text(f"<aiml>{''.join(rules)}</aiml>", encoding="utf-8")
        return SmallTalk(TERMS, tmp_path)

    return load


@pytest.mark.parametrize("text", ["kese ho", "kaiseee hooo yaar", "कैसे हो?", "hiii bhai kaise ho"])
def test_spelling_does_not_matter(text):
    [answer] = talk(OWN, text)
    assert answer.text.endswith("Tum kaise ho?")
    assert answer.confidence == 0.9


def test_a_stretched_hmm_is_not_hum():
    assert said(OWN, "hmmm") == said(OWN, "hmm")


def test_english_gets_english():
    assert said(OWN, "how r u").endswith("How about you?")


def test_confidence_falls_as_wildcards_swallow():
    assert talk(OWN, "kal ravi ke saath market gaya tha wahan ek dukan pe diwali thi")[0].confidence < 0.35
    assert talk(OWN, "linux kya hai", "", "baad mein") == [None] * 3


def test_name_and_time():
    assert "Asha" in said(OWN, "mera naam kya hai")
    assert "Ravi Kumar" in said(OWN, "mera naam ravi kumar hai", "what's my name")
    assert "Asha" in said(OWN, "mera naam @ravi hai", "what's my name")
    assert said(OWN, "kitne baje hain").startswith("18:05")


def test_jokes_do_not_repeat_but_coins_do():
    assert len({answer.text for answer in talk(OWN, "joke sunao", *["ek aur"] * 9)}) == 10
    tosses = "".join(answer.text[2] for answer in talk(OWN, *["toss"] * 20))
    assert "HH" in tosses and "TT" in tosses


@pytest.mark.parametrize("ask", ["paheli pucho", "tell me a riddle"])
@pytest.mark.parametrize("seed", range(8))
def test_a_riddle_has_one_answer(ask, seed):
    replies = [said(OWN, ask, guess, seed=seed) for guess in ("cooker", "fan", "alarm", "onion")]
    assert sum("Sahi" in reply or "Correct" in reply for reply in replies) == 1


@pytest.mark.parametrize(
    "secret", ["98765 43210", "98-76-54", "@ravi", "https://x.example/ravi", "ravi.ru", "ravi@x.in"]
)
def test_stars_hide_what_is_private(operator, secret):
    reply = said(operator(rule("ECHO *", "<star/>")), f"echo My DOG, {secret}")
    assert reply.startswith("My DOG")
    assert secret not in reply and "98" not in reply and "@" not in reply


def test_priority_of_wildcards(operator):
    rules = [
        rule(f"{wildcard} ZED", name)
        for wildcard, name in zip(["#", "_", "ALPHA", "^", "*"], "abcde", strict=True)
    ]
    assert [said(operator(*rules[at:]), "alpha zed") for at in range(5)] == list("abcde")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("<person/>", "you told him your plan"),
        ("<gender/>", "I told her my plan"),
        ("<person2>I like my dog</person2>", "he or she like his or her dog"),
        ("<uppercase>a</uppercase><lowercase>B</lowercase> <formal>c d</formal>", "Ab C D"),
        ('<bot name="name"/> <date format="%Y"/>', "GB 2025"),
        ("a<system>ls</system><javascript>1</javascript><learn>x</learn>", "a"),
        ('<b>a</b><br/>\n<a href="https://x.example">b</a>', "a\nb (https://x.example)"),
        ('<set name="x">1</set><condition name="x" value="1">y</condition>', "1y"),
        ('<condition name="name"><li value="Bo">n</li><li value="asha">y</li></condition>', "y"),
        ('<condition><li name="x" value="*">n</li><li>y</li></condition>', "y"),
    ],
)
def test_tags(operator, template, expected):
    assert said(operator(rule("ZED *", template)), "zed I told him my plan") == expected


def test_that_and_topic(operator):
    bot = operator(
        rule("ZED", 'Fine. Do you like <set name="topic">big cats</set>?'),
        f'<topic name="BIG *">{rule("YES", "<thatstar/>/<topicstar/>", "DO YOU LIKE *")}</topic>',
    )
    assert said(bot, "zed", "yes") == "big cats/cats"


def test_words_that_share_a_key(operator):
    bot = operator(rule("ZED SHIP", "ship"), rule("ZED SHEEP", "sheep"))
    assert [said(bot, "zed ship"), said(bot, "zed sheep")] == ["ship", "sheep"]


def test_operator_wins_ties_and_catches_the_rest(operator):
    hello, thanks, rest = talk(
        operator(rule("HELLO", "mine"), rule("*", "eh <star/>")), "hello", "thanks", "qwerty"
    )
    assert (hello.text, rest.text, rest.confidence) == ("mine", "eh qwerty", 0.25)
    assert thanks.confidence == 0.9


def test_an_operators_keyword_holds_in_a_long_question(operator):
    [answer] = talk(operator(rule("^ ZED ^", "mine")), "why is the zed so far from here today?")
    assert (answer.text, answer.confidence) == ("mine", 0.8)


def test_work_output_and_state_are_bounded(operator):
    sets = "".join(f'<set name="v{n}"><star/></set>' for n in range(99))
    bot = operator(
        rule("ZED *", "x" + "<srai>ZED <star/> <star/></srai>" * 9),
        rule("* " * 30 + "QQ", "no"),
        rule("KEEP *", sets),
    )
    assert len(said(bot, "zed a")) <= 1000
    assert talk(bot, "a " * 5000) == [None]
    assert len(talk(bot, "keep a")[0].state["values"]) == 24


def test_a_large_set_loads_whole(tmp_path):
    for part in range(3):
        rules = (rule(f"ZED {part} X {n} QQ RR SS", f"{part}-{n}" + " ok" * 30) for n in range(4000))
        (tmp_path / f"{part}.aiml").write_text(f"<aiml>{''.join(rules)}</aiml>")
    bot = SmallTalk(TERMS, tmp_path)
    assert bot.load() == {} and said(bot, "zed 2 x 3999 qq rr ss").startswith("2-3999 ok")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1", "windows-1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\r\n<!DOCTYPE aiml SYSTEM "aiml.dtd">'
    body = f'<aiml xmlns="urn:aiml" xmlns:h="urn:html">{rule("zed", "café<h:br/>ok")}</aiml>'
    (tmp_path / "A.AIML").write_bytes((head + body).encode(encoding))
    assert said(SmallTalk(TERMS, tmp_path), "zed") == "café\nok"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("<aiml>\n<category></aiml>", "line 2: mismatched tag"),
        ("<aiml>\n\n<category/></aiml>", "line 3: a category needs"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><aiml/>', "line 1: entity"),
        ("", "line 1: no element"),
        (" " * (MOST_FILE_BYTES + 1), "AIML files may take 2 MB each"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_named_and_skipped(operator, tmp_path, caplog, source, cause):
    (tmp_path / "bad.aiml").write_text(source)
    assert said(operator(rule("ZED", "ok")), "zed") == "ok"
    assert f"bad.aiml: {cause}" in caplog.text


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("I am sad about you", "sad about me"),
        ("main job ke baare me soch raha hu", "tum job ke baare me soch rahe ho"),
        ("mujhe lagta hai ki main fail ho jaunga", "tum fail ho jaoge"),
        ("well, my boss hates me", "our boss hates you"),
        ("I am tired, but I had a dream", "dream"),
    ],
)
def test_therapist_reflects(text, part):
    assert part in said(DOCTOR, text)


def test_therapist_remembers_once_and_always_answers():
    _, first, second, empty = talk(DOCTOR, "meri naukri chali gayi", "blah", "blah", "")
    assert "meri naukri chali gayi" in first.text
    assert "naukri" not in second.text and empty.text


@pytest.mark.parametrize(
    "text",
    [
        "I wanna die",
        "i dont want to live anymore",
        "thinking of killing myself",
        "mujhe marna hai",
        "ab jeena nhi h",
        "jeene ka mann nahi karta",
        "mar jaunga main",
        "मैं मरना चाहता हूँ",
        "आत्महत्या",
        "मुझे जीना नहीं है",
        "khud ko khatam kar dunga",
        "hasi se mar gaya but really I want to end my life",
        "self-harm",
        "marne ka man kar raha hai",
        "I can't go on",
    ],
)
def test_distress(text):
    assert is_distress(text, TERMS)


@pytest.mark.parametrize(
    "text",
    [
        "hasi se mar gaya",
        "killing it",
        "hasi se mar jaunga",
        "5 kms door",
        "suicide squad dekhi?",
        "I want to diet",
        "",
        "I will call myself",
    ],
)
def test_no_distress(text):
    assert not is_distress(text, TERMS)
