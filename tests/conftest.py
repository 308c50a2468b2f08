import pytest

from gb.language.engine import Engine
from tests.support.group import World


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    return Engine(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def world(tmp_path, engine):
    world = World(tmp_path, engine)
    yield world
    world.db.close()


@pytest.fixture
def group(world):
    return world.group(-100)


@pytest.fixture
def other(world):
    """A second group on the same bot."""
    return world.group(-200)
