import os
import subprocess
import sys
import time

import psutil
import pytest

from gb.errors import GBError
from gb.reports.draw import draw_all
from gb.reports.figures import Bars
from gb.subprocesses import Subprocesses

BARS = Bars("Links", "Is hafte", [("Ravi 🔥", 3)])
PRELUDE = """
import pathlib, sys
from gb.reports.figures import *
from gb.reports.draw import draw_all
from gb.subprocesses import Subprocesses
subprocesses = Subprocesses(pathlib.Path(sys.argv[1]))
"""


def until(look):
    deadline = time.monotonic() + 30
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return seen


def test_pictures_come_back_in_order_and_the_parent_stays_light(tmp_path):
    code = """
pictures = subprocesses.run(draw_all, [Bars("", "", [("🔥", 1)]), Cloud("", "", {"chai": 2, "😂": 1})])
assert [(p.png[:4], p.note) for p in pictures] == [(b"\\x89PNG", ""), (b"\\x89PNG", "😂 ×1")]
assert not {"matplotlib", "numpy", "wordcloud", "PIL"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", PRELUDE + code, tmp_path], check=True)
    assert list((tmp_path / "matplotlib").glob("fontlist*"))


def test_a_child_draws_in_the_same_fonts_as_its_parent(tmp_path):
    bars = Bars("नमस्ते", "Is hafte", [("रवि", 3)])
    assert Subprocesses(tmp_path).run(draw_all, [bars]) == draw_all([bars])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX priorities and parents")
def test_the_child_is_humble_has_no_token_and_dies_with_its_parent(tmp_path):
    code = 'subprocesses.run(draw_all, [Graph("", "", [("a", "b", 1)])] * 2000)'
    environment = os.environ | {"GB_TOKEN": "123:made-up"}
    with subprocess.Popen([sys.executable, "-c", PRELUDE + code, tmp_path], env=environment) as parent:
        try:
            [child] = until(psutil.Process(parent.pid).children)
            until(lambda: child.nice() >= min(19, os.nice(0) + 10))
            assert "GB_TOKEN" not in child.environ()
            until((tmp_path / "matplotlib").exists)
        finally:
            parent.kill()

    def ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(ended)


def test_a_slow_child_is_stopped(tmp_path):
    with pytest.raises(GBError, match=r"took over 0\.01 s"):
        Subprocesses(tmp_path).run(draw_all, [BARS], timeout=0.01)


def test_a_failure_names_its_cause(tmp_path):
    with pytest.raises(GBError, match="failed: TypeError"):
        Subprocesses(tmp_path).run(draw_all, [Bars("", "", [("Ravi", "three")])])


def test_an_unusable_home_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(GBError, match=r"could not start.*file"):
        Subprocesses(tmp_path / "file").run(draw_all, [BARS])
