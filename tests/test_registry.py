"""Whatever a feature's author forgets to declare fails here, or in `World.apply` for a button."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from gb import features
from gb.core.declarations import Area, Command, Feature, JobKind, Registry
from gb.core.requests import Request
from gb.registry import AREAS, REGISTRY

ROOT = Path(features.__file__).parent
SOURCES = {".".join(p.relative_to(ROOT).with_suffix("").parts): p.read_text() for p in ROOT.rglob("*.py")}


def first_arguments(function, position):
    """The fixed start of that argument, in every call of a function of that name."""
    for source in SOURCES.values():
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] == function:
                for argument in call.args[position : position + 1]:
                    start = argument.values[0] if isinstance(argument, ast.JoinedStr) else argument
                    if isinstance(start, ast.Constant):
                        yield start.value


def test_every_feature_is_listed():
    listed = [feature for area in AREAS for feature in area.features]
    for folder in (path.parent.name for path in ROOT.glob("*/__init__.py")):
        feature = import_module(f"gb.features.{folder}.feature").FEATURE
        assert any(feature is each for each in listed), f"List {folder} in gb/registry.py."


def test_every_request_has_a_handler():
    def kinds(base):
        return [kind for child in base.__subclasses__() for kind in (child, *kinds(child))]

    own = [kind for kind in kinds(Request) if kind.__module__.startswith("gb.") and not kind.__subclasses__()]
    assert not [kind for kind in own if kind not in REGISTRY.handlers], "Add it to its FEATURE's handlers."


def test_every_job_is_declared():
    assert set(first_arguments("later", 0)) <= REGISTRY.jobs.keys(), "Add the job to its FEATURE."


@pytest.mark.parametrize(
    "twin",
    [
        Feature(commands=[Command(("x", "yk"), list, "", "")]),
        Feature(handlers={type("Twin", (Request,), {}, button="vote"): list}),
        Feature(jobs={"search": JobKind(list, "quick")}),
    ],
)
def test_a_clash_is_refused(twin):
    with pytest.raises(ValueError, match="Two features"):
        Registry([*AREAS, Area("twin", "", (), [twin])])


def test_telegram_takes_every_name_and_summary():
    assert all(re.fullmatch(r"[a-z0-9_]{1,32}", name) for name in REGISTRY.by_name)
    assert all(0 < len(command.summary) <= 256 for command in REGISTRY.commands)
