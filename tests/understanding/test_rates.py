"""How often model-written sentences become the right request. These are rates, so no retraining flips one."""

import pytest

from gb.registry import REGISTRY
from gb.understanding.heard import hear
from gb.understanding.resolver import resolve
from tests.support.group import RAVI

LISTS = {
    "packing list me charger aur towel daal do": {"name": "packing", "items": ("charger", "towel")},
    "add milk and eggs to the grocery list": {"name": "grocery", "items": ("milk", "eggs")},
    "list me daal aur chawal daal do": {"name": "", "items": ("daal", "chawal")},
    "charger list me daal": {"name": "", "items": ("charger",)},
    "take socks off the goa trip list": {"name": "goa trip", "items": ("socks",)},
    "snacks wali list dikha": {"name": "snacks"},
    "list me doodh ande bread daal de": {"name": "", "items": ("doodh", "ande", "bread")},
    "list me aloo chips aur phone charger daal": {"name": "", "items": ("aloo chips", "phone charger")},
    "movies to watch list me 3 idiots add krde": {"name": "movies to watch", "items": ("3 idiots",)},
    "add dune to the movies to watch list": {"name": "movies to watch", "items": ("dune",)},
    "add dune to watch list": {"name": "watch", "items": ("dune",)},
    "charger ho gya done kar": {"name": "", "items": ("charger",)},
    "bread aur ande dono aa gaye": {"name": "", "items": ("bread", "ande")},
    "charger le liya": {"name": "", "items": ("charger",)},
}
POLLS = {
    "poll bana: Goa ya Manali": {"question": "", "options": ("Goa", "Manali")},
    "voting karwa le friday ya sunday": {"question": "", "options": ("friday", "sunday")},
    "poll daal lunch kahan: A, B ya C": {"question": "lunch kahan", "options": ("A", "B", "C")},
    "make a poll: a / b / c": {"question": "", "options": ("a", "b", "c")},
    "goa ya manali pe poll bana do": {"question": "", "options": ("goa", "manali")},
    "dinner ke liye poll bana pizza/dosa": {"question": "dinner", "options": ("pizza", "dosa")},
    "poll bana kahan chalein goa ya manali?": {"question": "kahan chalein", "options": ("goa", "manali")},
    "poll bana kab milein, sat, sun ya mon": {"question": "kab milein", "options": ("sat", "sun", "mon")},
    "poll bana kahan chalein goa, manali ya ooty": {
        "question": "kahan chalein",
        "options": ("goa", "manali", "ooty"),
    },
    "can you make a poll between tea and coffee": {"question": "", "options": ("tea", "coffee")},
    "poll bana kab? 7:30 ya 8:30": {"question": "kab?", "options": ("7:30", "8:30")},
    "poll bana 1,200 ya 1,50,000": {"question": "", "options": ("1,200", "1,50,000")},
    "poll bana 5/6 ya 7/6": {"question": "", "options": ("5/6", "7/6")},
    "poll bana do ya teen": {"question": "", "options": ("do", "teen")},
    "poll bana\nKhana?\n1. dal, roti\n2. dosa": {"question": "Khana?", "options": ("dal, roti", "dosa")},
    "poll bana\ngoa\nmanali\nooty": {"question": "", "options": ("goa", "manali", "ooty")},
    "पोल बनाओ: गोवा या मनाली": {"question": "", "options": ("गोवा", "मनाली")},
    "poll bana aaj dinner me pizza ya dosa": {"question": "aaj dinner me", "options": ("pizza", "dosa")},
    "poll bana ghar pe khana ya bahar": {"question": "", "options": ("ghar pe khana", "bahar")},
    "poll bana aaj raat ya kal subah": {"question": "", "options": ("aaj raat", "kal subah")},
}
NOTES = {
    "yaad rakh flight pnr X7K9LM": {"name": "flight pnr", "value": "X7K9LM"},
    "note kr le Ravi ka bday 5 May h": {"name": "Ravi ka bday", "value": "5 May"},
    "ye save kar: gate code 4512": {"name": "gate code", "value": "4512"},
    "yad rkhna ki wifi password Hunter#2! hai": {"name": "wifi password", "value": "Hunter#2!"},
    "yaad rakh wifi password ab=12:x": {"name": "wifi password", "value": "ab=12:x"},
    "Ravi ka phone number 98765 43210 hai, yaad rakhna": {
        "name": "Ravi ka phone number",
        "value": "98765 43210",
    },
    "please remember that the gate code is 4512": {"name": "gate code", "value": "4512"},
    "remember netflix: a b  c": {"name": "netflix", "value": "a b  c"},
    "note kar le ghar ka pata Gali 4, Delhi": {"name": "ghar ka pata", "value": "Gali 4, Delhi"},
    "yaad rakh Ravi ka kutta Tommy hai": {"name": "Ravi ka kutta", "value": "Tommy"},
    "yaad rakh wifi ka password hai hunter2": {"name": "wifi ka password", "value": "hunter2"},
    "याद रख वाईफाई का पासवर्ड hunter2 है": {"name": "वाईफाई का पासवर्ड", "value": "hunter2"},
}


def is_read_as(group, text, fields):
    heard = hear(group.context(text), text)
    kind = REGISTRY.intents.get(heard.guess.intent)
    request = resolve(heard, kind).request if kind else None
    return all(getattr(request, name, None) == value for name, value in fields.items())


@pytest.mark.parametrize("sentences", [LISTS, POLLS, NOTES], ids=["lists", "polls", "notes"])
def test_three_in_four_are_read_exactly(group, sentences):
    group.say("hi", RAVI)
    missed = [text for text, fields in sentences.items() if not is_read_as(group, text, fields)]
    assert len(missed) <= len(sentences) / 4, missed
