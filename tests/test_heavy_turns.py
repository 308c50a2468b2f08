import subprocess
import sys
import threading

import pytest

from gb import subprocesses


def waiter(home):
    entered = threading.Event()

    def wait():
        with subprocesses.turn(home):
            entered.set()

    threading.Thread(target=wait, daemon=True).start()
    return entered


def test_threads_take_turns(tmp_path):
    with subprocesses.turn(tmp_path):
        entered = waiter(tmp_path)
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
