from collections import Counter

from gb.language.spelling.model import SpellingModel
from gb.language.spelling.verbs import Verbs


def test_an_ending_is_known_from_the_other_verbs_that_take_it():
    known = "bolna bolne bolra dekhna dekhne dekhra sochna sochne"
    verbs = Verbs(Counter(dict.fromkeys(known.split(), 20_000)), SpellingModel())
    assert [verbs.analogies(word) for word in ("sochra", "sochrq", "lochra")] == [2, 0, 0]
