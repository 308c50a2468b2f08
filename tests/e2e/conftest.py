from contextlib import ExitStack

import pytest

from tests.support.process import GBProcess
from tests.support.telegram import TOKEN, FakeTelegram


@pytest.fixture
def rig(tmp_path):
    """Makes a GB and its Telegram. Afterwards, the database must be sound, and the log free of secrets.

    The tests put the word "raaz" in what members write.
    """
    made = []
    with ExitStack() as stack:

        def make(**options):
            telegram = stack.enter_context(FakeTelegram())
            made.append(stack.enter_context(GBProcess(tmp_path, telegram, **options)))
            return made[-1], telegram

        yield make
    for gb in made:
        assert "raaz" not in gb.output and TOKEN.partition(":")[2] not in gb.output
        assert gb.rows("PRAGMA integrity_check") == ["ok"]
