"""The manual names all that a user can type, its exchanges are real, its links work, and it stays short."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from gb.cli.commands import app
from gb.registry import REGISTRY
from tests.support.exchanges import BLOCK, replay_page
from tools.explain import explain

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
MAX_WORDS = 17_000


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.M | re.S)


def code_in(folder):
    """Each code span, and each line of a code block, in that part of the manual."""
    found = []
    for page in (ROOT / "docs" / folder).glob("*.md"):
        found += re.findall(r"`([^`]+)`", prose(page))
        found += "".join(re.findall(r"^```.*?^```", read(page), re.M | re.S)).splitlines()
    return found


def names(name, spans):
    return any(re.search(rf"(?<![\w/-]){re.escape(name)}(?![\w-])", span) for span in spans)


def subcommands(name, command):
    if not hasattr(command, "commands"):
        yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from subcommands(f"{name} {word}", child)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_chat_command_and_alias_is_documented():
    spans = code_in("using")
    assert [name for name in REGISTRY.by_name if not names(f"/{name}", spans)] == [], (
        "Describe the command on its page in docs/using."
    )


@pytest.mark.parametrize("name", dict(subcommands("gb", get_command(app))))
def test_every_subcommand_is_documented_with_its_options(name):
    usages = [span for span in code_in("operating") if names(name, [span])]
    assert usages, f"Describe `{name}` in docs/operating."
    parameters = dict(subcommands("gb", get_command(app)))[name].params
    options = [option for parameter in parameters for option in parameter.opts if option.startswith("--")]
    assert [option for option in options if not names(option, usages)] == []


@pytest.mark.parametrize(("source", "folder"), [("gb", "operating"), ("tools", "developing")])
def test_every_environment_variable_is_documented(source, folder):
    code = "\n".join(map(read, (ROOT / source).rglob("*.py")))
    variables, spans = set(re.findall(r"\bGB_[A-Z][A-Z_]*", code)), code_in(folder)
    assert variables and [name for name in variables if not names(name, spans)] == []


@pytest.mark.parametrize(
    "page", [*MANUAL, ROOT / "README.md", ROOT / "data/SOURCES.md"], ids=lambda p: p.name
)
def test_links_and_anchors_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"]+)', re.sub("`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    "page", [page for page in (*MANUAL, ROOT / "README.md") if BLOCK.search(read(page))], ids=lambda p: p.name
)
def test_the_exchanges_are_what_gb_says(page, group):
    assert replay_page(group, read(page)) == read(page)


def test_the_readme_lists_every_page():
    readme = read(ROOT / "README.md")
    assert [page for page in MANUAL if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_manual_stays_short():
    assert sum(len(read(page).split()) for page in MANUAL) <= MAX_WORDS


def test_the_walk_through_names_real_files_and_shows_the_real_reading():
    page = read(ROOT / "docs/developing/a-sentence.md")
    assert [path for path in re.findall(r"`(gb/[\w/.]+)`", page) if not (ROOT / path).exists()] == []
    assert explain("cab ke 600 maine diye, Neha nahi aayi thi").splitlines()[-1] in page
