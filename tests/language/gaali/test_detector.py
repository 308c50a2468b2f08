import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.language.gaali import GaaliDetector
from gb.language.tokens import tokenise
from gb.messages import Entity, Gaali

# Each gaali stands in «».
MARKED = """
tu «chutiya» hai kya
kya «bakchodi» chal rahi hai
in «haramiyon» ko dekho
that was «fucking» brilliant
«son of a bitch», it works
«teri maa ki chut»
abe «bhosdi ke» sun
«ullu ke patthe» idhar aa
«kutte ki aulad»
«teri maa ki»...
«saale» «kutte» «kamine»
«fuck» «fuck» «fuck»
«mc» «bc» mat kar
«bhenchod», «madarchod»!
«wtf» is this
«bsdk» phone utha
kya kar raha hai «bc»
«saala» phir late ho gaya
abe «sale» sun
tu «kutta» hai
don't be a «dick»
what an annoying «prick»
move your «ass»
kiss my «a55»
he «pissed me off»
teri maa «chod» dunga
meri «gand» phat gayi
वो «मादरचोद» है
अबे «साले» «कुत्ते»
«भोसड़ी के» चुप
«हरामज़ादे» कहीं के
«गाँडू» है तू
what a «bas\u200dtard»
oh «f u c k» no
what a «b i t c h»
«c.h.u.t.i.y.a» hai
«f-u-c-k» this
«chu tiya» hai
«madar chod»
«bhen chod» yaar
«fu ck» this
«bull shit»
oh «𝔰𝔥𝔦𝔱»
oh «ｆｕｃｋ»
oh «ⓢⓗⓘⓣ»
oh «🅵🆄🅲🅺»
oh «*s*__h__it»
oh **«shit»**
oh «f*ck»!
oh «f***»
«ch**iya» hai
«f--k» it
«sh!t» happens
«a$$hole»
«@sshole»
«b1tch» please
«g@ndu»
«ch00tiya»
«shiiiiiiitt»
«chuuutiyaaa»
«shít»
«fück» it
«fuсk» it
«madarchood»
«bhenchot»
«basterd»
«haraamkhorr»
«motherfukcer»
«btich»
«m*****chod»
«चूऊऊतिया»
«मादर***»
«हरामख़ोरि» बंद कर
ये «सुअर» फिर आ गया
phone gir gaya «bc» ab kya karna hai
wo ek number ka «kutta» hai
«#chutiya»
😀 «gandu» 😀
""".strip().split("\n")

CLEAN = """
we drove past Scunthorpe
Harshita is joining us
Harshit aur Kshitij Gandhi nagar gaye
a Philip K. Dick novel
Dick Cheney resigned
Randi Zuckerberg spoke
Niki Lauda won
she graduated magna cum laude
he is at Lund University
Kamini aunty aayi hain
Murthal ke parathe, Boriwali ki local
I wish I took the train
who re-did the slides
this hit song
माँ मंदिर गई हैं
गर्मी की छुट्टियां कब हैं
उसे छोड़ दो
माचो मैन
रेंडी का तेल
**बहुत कम** है
ये सुअर खेत में घुस गया
suar gande paani mein rehta hai
स्वीडन का लुंड शहर
dimaag chod, dil ki sun
दस सालों से यहीं हूँ
मेरा साला डॉक्टर है
कुत्ता भौंक रहा है
🇮🇳🇮🇳🇮🇳
room 455
my A55 is slow
a*b + b*c = 5
password is p****
she has a Ph.D. from D.C.
c l a s s
S c u n t h o r p e
chod do yaar
bhai chod na
maa ko station chod dunga
behen ko ghar chod ke aata hu
train chut gayi
garmi ki chutiya kab se hain
chhuttiyon mein milte hain
badi mushkil se jaan chudai
late bc I missed the bus
built in 500 BC
mujhe bcc kar dena
MC Stan ka gaana
mera saala kal aa raha hai
amazon pe sale lagi hai
gali ka kutta bhonk raha hai
sadhu ki kutiya mein
sofa cum bed
ye saree hai teri maa ki
tu kutta le aa
behen chod ke aayi
bharwa baingan bana hai
koi kami na ho
gand macha rakha hai
flight land ho gayi
mere ass pass koi nahi
asssss expected
assess the tattoo
pass the mustard
shutting down
you will feel a small prick
the pussy cat slept
usne chakka maara
damn, this crap is pagal
https://example.com/fuck/shit
mail chutiya@example.com
run `fuck --help` or `f*ck`
ask @gandu_99
""".strip().split("\n")


@pytest.mark.parametrize("marked", MARKED)
def test_finds_exactly_the_marked_spans(find, marked):
    text = re.sub("[«»]", "", marked)
    assert [text[gaali.start : gaali.end] for gaali in find(text)] == re.findall("«(.*?)»", marked)


@pytest.mark.parametrize("text", CLEAN)
def test_leaves_the_innocent_alone(find, text):
    assert find(text) == []


@pytest.mark.parametrize(
    ("text", "word", "severity", "disguises"),
    [
        ("Shit", "shit", 1, ()),
        ("shííít", "shit", 1, ("accents", "stretched")),
        ("f*ck", "fuck", 2, ("masked",)),
        ("चू*या", "chutiya", 2, ("masked",)),
        ("sh1t", "shit", 1, ("leet",)),
        ("𝔰𝔥𝔦𝔱", "shit", 1, ("fancy font",)),
        ("ѕhit", "shit", 1, ("look-alike letters",)),
        ("sh\u200bit", "shit", 1, ("invisible characters",)),
        ("*s*__h__it", "shit", 1, ("markup",)),
        ("s h i t", "shit", 1, ("spaced letters",)),
        ("chu tiya", "chutiya", 2, ("split",)),
        ("bcyaar", "behenchod", 3, ("joined",)),
        ("madarchdo", "madarchod", 3, ("misspelt",)),
        ("मादरचोद", "madarchod", 3, ()),
    ],
)
def test_names_the_word_and_its_disguises(find, text, word, severity, disguises):
    assert find(text) == [Gaali(0, len(text), word, severity, disguises)]


def test_unlisted_devanagari_is_romanised_only_when_it_might_be_a_gaali():
    asked = []

    def spellings(word):
        asked.append(word)
        return ["haraamakhor", "haramkhor"]

    text = "वो हरांमखोर मंदिर गया"
    found = GaaliDetector(spellings, lambda word: False).find(text, tokenise(text))
    assert [gaali.word for gaali in found] == ["haramkhor"]
    assert "गया" not in asked


def test_what_the_app_marks_as_code_never_counts(detector):
    text = "f*ck shit"
    assert detector.find(text, tokenise(text, [Entity(0, 9, "code")])) == []


@pytest.mark.parametrize(
    "word", ["Fuck", "chutiye", "kutta", "chamar", "faggots", "रंडी", "bharwe", "pissed", "fagot"]
)
def test_offensive_words(detector, word):
    assert detector.is_offensive(word)


@pytest.mark.parametrize("word", ["land", "sale", "assess", "chod", "chutney", "gandhi", ""])
def test_harmless_words(detector, word):
    assert not detector.is_offensive(word)


@pytest.mark.parametrize(
    ("text", "slur"),
    [
        ("abe chamar", True),
        ("r3tard", True),
        ("neech jaat", True),
        ("f a g g o t", True),
        ("saale gandu", False),
    ],
)
def test_slurs(detector, text, slur):
    assert detector.has_slur(text, tokenise(text)) is slur


@pytest.mark.parametrize("unit", ["a", "a ", "*", "a.", "é\u0301\u0316", "all good here ", "🇮🇳"])
def test_long_clean_messages(find, unit):
    assert find((unit * 4096)[:4096]) == []


SCRAPS = st.sampled_from([*"fuck shit*@$.-_\n`#İß\u200d\u0301ⓢ🇮ा", "bc", "teri maa ki", "साले", "f u ", "a$$"])


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(SCRAPS | st.text(max_size=3), max_size=25).map("".join))
def test_spans_are_ordered_and_inside_any_text(find, text):
    at = 0
    for gaali in find(text):
        assert at <= gaali.start < gaali.end <= len(text)
        at = gaali.end
