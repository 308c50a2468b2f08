"""Whatever a feature's author forgets to declare fails here, or in `World.apply` for a button."""

import ast
import re
from pathlib import Path

import pytest

from gb import features
from gb.features.common.declaration import Command, Feature, JobKind, Registry
from gb.features.registry import MODULES, REGISTRY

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
    declared = {name for name, source in SOURCES.items() if re.search(r"^FEATURE = ", source, re.MULTILINE)}
    assert declared == set(MODULES), "List the module in gb/features/registry.py."


def test_every_module_declares_a_feature_or_serves_one():
    imports = "\n".join(
        re.findall(r"^ *from gb\.features.*?(?:\([^)]*\))?$", "\n".join(SOURCES.values()), re.M)
    )
    for name in SOURCES.keys() - {*MODULES, "registry", "conversation.router", "memory.reading"}:
        last = name.rpartition(".")[2]
        assert last == "__init__" or re.search(rf"\b{last}\b", imports), f"{name} needs a FEATURE."


def test_every_job_and_button_is_declared():
    assert set(first_arguments("later", 0)) <= REGISTRY.jobs.keys(), "Add the job to its FEATURE."
    pressed = {data.partition(":")[0] for data in first_arguments("Button", 1)}
    assert pressed <= REGISTRY.buttons.keys(), "Add the button to its FEATURE."


@pytest.mark.parametrize(
    "twin",
    [
        Feature(commands=[Command(("x", "yk"), list, "", "")]),
        Feature(buttons={"vote": list}),
        Feature(jobs={"search": JobKind(list, "quick")}),
    ],
)
def test_a_clash_is_refused(twin):
    known = Feature(commands=REGISTRY.commands, buttons=REGISTRY.buttons, jobs=REGISTRY.jobs)
    with pytest.raises(ValueError, match="Two features"):
        Registry({"known": known, "twin": twin})


def test_telegram_takes_every_name_and_summary():
    assert all(re.fullmatch(r"[a-z0-9_]{1,32}", name) for name in REGISTRY.by_name)
    assert all(0 < len(command.summary) <= 256 for command in REGISTRY.commands)
