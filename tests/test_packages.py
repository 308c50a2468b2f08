"""GB's owner asked for five packages. Each stays a dependency, and has a job."""

import ast
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
#: Each package's module, and a file whose work depends on it.
PACKAGES = {
    "python-telegram-bot": ("telegram", "gb/adapters/telegram/api.py"),
    "unidecode": ("unidecode", "gb/language/terms.py"),
    "indic-transliteration": ("indic_transliteration", "gb/language/translit/indic.py"),
    "wordcloud": ("wordcloud", "gb/reports/cloud.py"),
    "matplotlib": ("matplotlib", "gb/reports/canvas.py"),
}


@pytest.mark.parametrize("package", PACKAGES)
def test_the_package_is_a_dependency(package):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert package in {Requirement(line).name for line in project["dependencies"]}


@pytest.mark.parametrize(("module", "path"), PACKAGES.values())
def test_something_of_the_package_is_called(module, path):
    nodes = list(ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))))
    imported = {
        name.asname or name.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == module
        for name in node.names
    }
    called = {ast.unparse(node.func).partition(".")[0] for node in nodes if isinstance(node, ast.Call)}
    assert imported & called
