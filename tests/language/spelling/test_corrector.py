import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.language.habits import Habits
from gb.language.languages import Tagger
from gb.language.spelling import Corrector
from gb.language.tokens import tokenise
from gb.language.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def correct():
    corrector, tagger = Corrector(Vocabulary(None), {"bastard", "fukking"}.__contains__), Tagger()

    def correct(text, habits=None, eager=False):
        tokens = tokenise(text)
        return corrector.correct(text, tokens, tagger.tag(tokens), habits or Habits(), eager=eager)

    return correct


def fixes(corrections):
    return [correction.fix for correction in corrections]


def taught(**answers):
    habits = Habits()
    vars(habits).update(answers)
    return habits


@pytest.mark.parametrize(
    ("text", "typo", "fix", "kind"),
    [
        ("wait, realy? ok!", "realy", "really", "typo"),
        ("my familly", "familly", "family", "typo"),
        ("new adress", "adress", "address", "typo"),
        ("go wiht him", "wiht", "with", "typo"),
        ("definately bakwas", "definately", "definitely", "typo"),
        ("😀 Realy good", "Realy", "Really", "typo"),
        ("I LOVE MY FAMILLY SO MUCH", "FAMILLY", "FAMILY", "typo"),
        ("main usje ghar gaya tha", "usje", "uske", "typo"),
        ("my favorate song", "favorate", "favourite", "typo"),
        ("cant", "cant", "can't", "apostrophe"),
        ("hes", "hes", "he's", "apostrophe"),
        ("you know shell be fine", "shell", "she'll", "apostrophe"),
        ("he is better then me", "then", "than", "real_word"),
    ],
)
def test_corrects(correct, text, typo, fix, kind):
    assert [(text[c.start : c.end], c.fix, c.kind) for c in correct(text)] == [(typo, fix, kind)]


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("reciet", "receipt"),
        ("adres", "address"),
        ("yeau", "yeah"),
        ("usje", "uske"),
        ("ki word cound ka indication kaise hoga", "count"),
        ("millenia", "millennia"),
        ("i hav no idea", "have"),
        ("orginize", "organize"),
        ("i cound not sleep", "could"),
        ("i cound it on the floor", "found"),
    ],
)
def test_best_guess(correct, text, fix):
    assert fixes(correct(text, eager=True)) == [fix]


@pytest.mark.parametrize(
    "text",
    [
        *("hosting", "browser", "corrector", "dedup", "dict", "concat", "linux", "notification", "paagal"),
        *("raspbot", "thissss", "fneoe", "standardised", "phonetics", "conversions", "generated"),
        *("shop is open 24/7", "3C2", "ask Shivam about SO", "chalnewalehainkya", "hahahah loooool"),
        *("it isn’t here", "it doesn't work", "push it to the repo", "open a shell", "the dog ate its food"),
        *("nahi nahin nhi", "kal jaauga yaar", "see you tmrw", "wait alittle", "woww nice", "Ravi's phone"),
        *("my bestie is hangry", "order from blinkit", "call me aftr lunch", "gd mrnf", "my favorite color"),
        *("my_familly", "src/familly", "familly.txt", "--familly", "familly()", "`familly`", "#familly"),
        *("@familly", "r/familly", "famílly", "परिवार", "", "x" * 4096),
    ],
    ids=lambda text: text[:30],
)
def test_leaves_alone(correct, text):
    assert correct(text) == []


def test_offensive_words_are_neither_suggested_nor_corrected(correct):
    assert correct("you bastrad") == []
    assert "bastard" not in fixes(correct("you bastrad", eager=True))
    assert correct("fukking", eager=True) == []


@pytest.mark.parametrize("text", ["my familly", "i cant go"])
@pytest.mark.parametrize(
    "habits",
    [
        taught(knows=lambda word: word in ("familly", "cant")),
        taught(refused=lambda typo: {"family", "can't"}),
        taught(caution=lambda: 10.0),
    ],
)
def test_a_chat_can_silence_a_fix(correct, text, habits):
    assert len(correct(text)) == 1
    assert correct(text, habits) == []
    assert len(correct(text)) == 1


def test_a_taught_word_can_be_the_fix(correct):
    assert fixes(correct("the zorbultron broke", taught(near=lambda word: {"zorbulatron": 5}))) == [
        "zorbulatron"
    ]


def test_taught_pairs_and_votes_move_the_ranking(correct):
    assert fixes(correct("red cound", eager=True)) != ["could"]
    pairs = taught(pair_count=lambda first, second: 500 * ((first, second) == ("red", "could")))
    assert fixes(correct("red cound", pairs, eager=True)) == ["could"]
    votes = taught(edit_bias=lambda typo, fix: 5.0 * (fix == "recite"))
    assert fixes(correct("reciet", votes, eager=True)) == ["recite"]


def test_common_words_ask_the_chat_nothing(correct):
    unusable = taught(knows=None, near=None, pair_count=None, refused=None, caution=None, edit_bias=None)
    assert correct("kal office nahi aa raha, see you then", unusable) == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("aeinrstkh AT'’._é😀", max_size=40), st.booleans())
def test_a_fix_replaces_one_whole_token_with_something_else(correct, text, eager):
    spans = {(token.start, token.end): token.word for token in tokenise(text)}
    assert all(spans[c.start, c.end] != c.fix.lower() for c in correct(text, eager=eager))
