import pytest

from tests.support.group import MEERA, RAVI


@pytest.mark.parametrize(
    ("said", "name", "value"),
    [
        ("yaad rakh flight pnr X7K9LM", "flight pnr", "X7K9LM"),
        ("note kr le Ravi ka bday 5 May h", "Ravi ka bday", "5 May"),
    ],
)
def test_a_note_gets_a_name_and_keeps_its_value(group, said, name, value):
    group.say("hi", RAVI)
    assert name in group.say(f"GB {said}")
    shown, _, day = group.say(f"/yd {name}").partition("\n🗓 ")
    assert shown == f"{name}:\n{value}"
    assert ("5 May" in day) == ("bday" in name)


@pytest.fixture
def noted(group):
    group.say("hi", RAVI)
    group.say("hi", MEERA)
    for note in ('"flight pnr" X7K9LM', '"Ravi ka bday" 5 May', "rent 15000", '"wifi password" hunter2'):
        group.say(f"/yk {note}")
    group.say('/yk "Ravi ki car ka number" DL8C4455')


def test_a_note_is_found_by_other_words_and_by_its_value(group, noted):
    for asked, answer in {
        "pnr bhej": "X7K9LM",
        "pnr number kya hai": "X7K9LM",
        "X7K9LM kya hai": "flight pnr",
        "ravi_k ka janamdin kab h": "5 May",
        "mera birthday kab hai": "5 May",
        "flat ka kiraya kitna hai": "15000",
        "वाईफाई का पासवर्ड क्या है": "hunter2",
        "wifi pass?": "hunter2",
        "wifi password pata hai kya": "hunter2",
        "guest aaye hai, wifi password kya tha": "hunter2",
        "Ravi ki gaadi ka no bata": "DL8C4455",
    }.items():
        assert answer in group.say(f"GB {asked}", RAVI), asked


def test_a_note_is_not_given_for_another_question(group, noted):
    for asked in (
        "train ka pnr kya hai",
        "Meera ka bday kab hai",
        "mera bday kab hai",
        "Ravi ka number kya hai",
        "Ravi kaha hai",
        "flight kab hai",
        "office ka wifi password kya hai",
        "wifi password kisne badla",
    ):
        assert [reply.source for reply in group.send(f"GB {asked}", MEERA)] == ["puzzled"], asked


def test_forgetting_what_was_never_saved_says_so(group, noted):
    assert "koi note hai hi nahi" in group.say("GB gate code wala note hata de")
    assert "flight pnr bhool jaaun?" in group.say("GB pnr wala note hata de")


def test_a_reply_is_saved_whole(group):
    group.say("gate code 4512 hai, raat ko band", RAVI)
    assert "gate code" in group.say("GB ye save kar le", to=group.last)
    assert "4512 hai, raat ko band" in group.say("GB gate code kya hai")


def test_a_remark_gets_no_note(group, noted):
    assert "hunter2" not in group.say("GB wifi nahi chal raha")
    assert "15000" not in group.say("GB rent bahut zyada hai")
    assert "hunter2" not in group.say("GB gmail nahi khul raha password bata")
