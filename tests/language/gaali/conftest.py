import pytest

from gb.language.engine import Engine
from gb.language.gaali import NO_RULES
from gb.language.tokens import tokenise


@pytest.fixture(scope="session")
def detector():
    return Engine(None).gaali


@pytest.fixture(scope="session")
def find(detector):
    return lambda text, chat_rules=NO_RULES: detector.find(text, tokenise(text), chat_rules)
