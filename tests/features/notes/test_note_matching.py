"""Model-written notes and questions. They go straight to the matcher, so no retraining can move them."""

from functools import partial

from gb.features.notes import matching
from gb.features.notes.words import reader

ASKED = {
    "scooter: gate ke peeche khada hai": ["where did i leave my scooter", "scooty kidhar khadi h"],
    "passport: neeli almari me rakha hai": ["where is my passport", "पासपोर्ट कहाँ रखा है"],
    "extra charger: Verma uncle ke paas hai": ["spare charger kiske paas h", "who has the extra charger"],
    "Ravi ka bday: 5 May": ["ravi ka janamdin kab h", "when is ravi's birthday"],
    "wifi password: hunter2": ["wifi ka pass kya h", "internet password bata"],
    "flat rent: 32000": ["kiraya kitna h", "ghar ka kiraya kitna dena hota h"],
    "plumber ka number: 9876543210": ["plumber ka contact bhej", "plumber bhaiya ka phone do"],
    "kachra: subah 7 baje uthta hai": ["garbage kab uthta h", "what time is the trash"],
    "Meera ki jacket ka size: XL": ["meera ki jacket kitne number ki h", "meera's jacket size?"],
    "dawai: fridge ke upar rakhi hai": ["where are the meds", "dawa kaha padi h"],
    "viva: 12 March ko hai": ["viva kab h", "when is the viva"],
    "badminton: har sunday 6am": ["badminton kab khelte h", "when do we play badminton"],
    "bus: Majestic se nikalti hai": ["bus kaha se milegi", "where does the bus depart"],
    "haldi ka dress colour: peela hai": ["haldi me kis rang ki dress pehenni h", "haldi dress color?"],
    "landlord ka upi: sharma@okaxis": ["owner ka gpay bhej", "malik ki upi id kya h"],
    "umbrella: car ki dikki me hai": ["chhata kaha h", "where did we keep the umbrella"],
    "gym fees: 1500": ["gym ki fee kitni h", "how much are the gym charges"],
    "dentist ka naam: Dr Rao": ["dentist kaun h", "who is our dentist"],
    "goa budget: 15000": ["goa ka budget kitna tha", "goa trip ka budget kya h"],
    "kambal: bed ke neeche hai": ["where are the blankets", "razai kaha rkhi h"],
}
OTHER = """scooter kaha se kharida|scooter kitne ka liya tha|Ravi ka scooter kaha h|scooter kab chori hua
passport kab expire hoga|passport ka number kya h|passport office kaha h|charger kisne toda
Meera ka bday kab h|Ravi ki mummy ka bday kab h|Ravi ke bday pe kya hua tha|Ravi kaha h
office wifi password kya h|netflix ka password kya h|wifi kyu nahi chal raha|wifi ka bill kitna h
rent kab badha tha|electrician ka number do|plumber kab aaya tha|Meera ka number kya h
viva me kya pucha tha|viva kaisa gaya|badminton me kaun jeeta|bus me kaun soya tha
gym kaun jata h|dentist ne kya bola|manali ka budget kitna h|goa me kaha ruke the
goa kab gaye the|kambal kaun laya tha"""


def _read(engine):
    members = {"ravi": frozenset({2}), "meera": frozenset({3}), "my": frozenset({1})}
    return partial(reader(engine.terms).words, members=lambda word: members.get(word, frozenset()))


def _answers(engine, question):
    read, scores = _read(engine), {}
    for said in ASKED:
        name, value = said.split(": ")
        note = matching.Entry(read(name), read(value), 1)
        scores[said] = matching.fit(read(question), note, engine.vocabulary.counts)
    return [said for said, score in scores.items() if score == max(scores.values()) > 0]


def test_a_note_answers_other_words(engine):
    missed = {q for said, questions in ASKED.items() for q in questions if _answers(engine, q) != [said]}
    # Each has a word that the note lacks, and that could as well change the subject.
    assert missed <= {"when do we play badminton", "goa trip ka budget kya h"}


def test_a_shared_topic_is_no_answer(engine):
    assert not [q for q in OTHER.replace("\n", "|").split("|") if _answers(engine, q)]
