import subprocess
import sys
import threading

import pytest

from gb import subprocesses
from gb.subprocesses import Size


def waiter(home, size=Size.LONG):
    entered = threading.Event()

    def wait():
        with subprocesses.turn(home, size):
            entered.set()

    threading.Thread(target=wait, daemon=True).start()
    return entered


def test_threads_take_turns(tmp_path):
    with subprocesses.turn(tmp_path):
        entered = waiter(tmp_path)
        assert not entered.wait(0.15)
    assert entered.wait(30)


def test_a_picture_fits_beside_long_work(tmp_path):
    with subprocesses.turn(tmp_path, Size.LONG):
        assert waiter(tmp_path, Size.PICTURE).wait(30)


@pytest.mark.parametrize("size", Size)
def test_nothing_fits_beside_work_that_needs_the_whole_memory(tmp_path, size):
    with subprocesses.turn(tmp_path, Size.WHOLE):
        entered = waiter(tmp_path, size)
        assert not entered.wait(0.15)
    assert entered.wait(30)


def test_another_process_holds_the_turn_until_it_is_killed(tmp_path):
    code = f"from gb.subprocesses import *\nwith turn(Path({str(tmp_path)!r})): input('held\\n')"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        assert holder.stdout.readline() == b"held\n"
        entered = waiter(tmp_path)
        assert not entered.wait(0.15)
        holder.kill()
    assert entered.wait(30)


def test_a_failed_job_gives_up_its_turn(tmp_path):
    with pytest.raises(ZeroDivisionError), subprocesses.turn(tmp_path / "new"):
        raise ZeroDivisionError
    assert waiter(tmp_path / "new").wait(30)
