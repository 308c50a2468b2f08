import pytest

from gb.language.gaali import NO_RULES, GaaliDetector
from gb.language.tokens import tokenise
from gb.language.translit import Transliterator
from gb.language.vocabulary import Vocabulary


@pytest.fixture(scope="session")
def detector():
    return GaaliDetector(Transliterator().spellings, Vocabulary(None).__contains__)


@pytest.fixture(scope="session")
def find(detector):
    return lambda text, house=NO_RULES: detector.find(text, tokenise(text), house)
