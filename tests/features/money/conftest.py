import pytest

from tests.support.group import ASHA, KABIR, MEERA, RAVI


@pytest.fixture
def friends(group):
    for person in (ASHA, RAVI, MEERA, KABIR):
        group.say("hi", person)
    return group
