import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.talk import tasks
from gb.talk.meanings import Meanings


@pytest.fixture(scope="module")
def best(engine):
    lexicon = Meanings(engine.terms, engine.vocabulary.__contains__)

    def best(text):
        """Leaving out the readings that depend on which notes exist."""
        found = [task for task in tasks.read(text, lexicon) if task.intent not in ("recall", "forget")]
        task = max(found, key=lambda task: task.confidence, default=None)
        return task and "|".join(filter(None, (task.intent, task.args.strip(), task.value)))

    return best


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("yaad rakh wifi ka password hunter2 hai", "remember|wifi ka password|hunter2"),
        ("yad rkhna ki wifi password Hunter#2! hai", "remember|wifi password|Hunter#2!"),
        ("Ravi ka phone number 98765 43210 hai, yaad rakhna", "remember|Ravi ka phone number|98765 43210"),
        ("please remember that the gate code is 4512", "remember|gate code|4512"),
        ("remeber netflix: a b  c", "remember|netflix|a b  c"),
        ("note kar le ghar ka pata Gali 4, Delhi", "remember|ghar ka pata|Gali 4, Delhi"),
        ("yaad rakh Ravi ka kutta Tommy hai", "remember|Ravi ka kutta|Tommy"),
        ("yaad rakh wifi ka password hai hunter2", "remember|wifi ka password|hunter2"),
        ("yaad rakh wifi hunter2", "remember|wifi|hunter2"),
        ("yaad rakh kal 6 baje meeting hai", "remember|kal 6 baje|kal 6 baje meeting hai"),
        ("याद रख वाईफाई का पासवर्ड hunter2 है", "remember|वाईफाई का पासवर्ड|hunter2"),
        ("is hafte sabse zyada gaali kisne di?", "leaderboard|1w"),
        ("pichle 10 din me sbse jyada galiya kisne di", "leaderboard|10d"),
        ("who swears the most", "leaderboard"),
        ("आज सबसे ज़्यादा गाली किसने दी", "leaderboard|aaj"),
        ("Ravi ko gaali de", "insult|Ravi"),
        ("gali do Ravi Kumar ko", "insult|Ravi Kumar"),
        ("can you insult @ravi_k", "insult|@ravi_k"),
        ("swear at Ravi", "insult|Ravi"),
        ("रवि को गाली दो", "insult|रवि"),
        ("mujhe gaali de", "insult|mujhe"),
        ("ek gaali suna", "insult"),
        ("Ravi ka koi kaand suna", "incident|Ravi"),
        ("kaand add kar: Ravi gir gaya", "incident|add Ravi gir gaya"),
        ("is mahine sabse zyada links kisne bheje", "stats|links 1m"),
        ("who talks the most", "stats|messages"),
        ("word cloud bana", "stats|cloud"),
        ("mere stats dikha", "me|me"),
        ("goa trip dhoond", "search|goa trip"),
        ("search for biryani", "search|biryani"),
        ("kubernetes ke baare mein seekh", "learn|kubernetes"),
        ("mujhe correct mat kar", "chup|on"),
        ("tu kya kar sakta hai", "help"),
        ("mera data delete kar do", "forgetme"),
        ("tujhe kya kya yaad hai", "notes"),
        ("linux kya hai?", "define|linux"),
        ("what is a black hole", "define|black hole"),
        ("Virat Kohli kaun hai", "define|Virat Kohli"),
        ("tell me about Taj Mahal", "define|Taj Mahal"),
        ("लिनक्स क्या है", "define|लिनक्स"),
        ("India ka capital kya hai", "define|capital of India"),
        ("15 * 4 kitna hota hai", "sum|15 * 4 = 60"),
        ("what is 7/2?", "sum|7 / 2 = 3.5"),
        ("save this: rent is 15000", "remember|rent|15000"),
        ("sabse kam gaali kisne di", "unsupported"),
        ("stop correcting me", "chup|on"),
        ("roast Asha", "insult|Asha"),
        ("netflix ka password kya hai", "unknown note"),
    ],
)
def test_a_request_is_understood(best, text, task):
    assert best(text) == task


@pytest.mark.parametrize(
    "text",
    [
        *(
            "gaali mat de",
            "tu gaali kyun deta hai",
            "tu kaun hai",
            "kya haal hai",
            "what is your name",
            "what's up",
        ),
        *("remember when we went to goa", "remember to call me", "yaad rakh paayega?", "i love chai", ""),
        *(
            "mera credit card kho gaya",
            "तुम कैसे हो",
            "who is the best",
            "kya bolta hai",
            "who is coming tonight",
            "Ravi ko correct mat kar",
            "1/0",
            "2+2*3",
            "match 2-1 se jeete",
        ),
    ],
)
def test_talk_is_no_task(best, text):
    assert best(text) is None


WORDS = "yaad rakh ka hai is gaali de ko kaand add kya remember that : = ? \n stats 5 😂 password about to"


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=7))
def test_any_order_of_words_gives_a_task_or_none(best, words):
    assert isinstance(best(" ".join(words)), str | None)
