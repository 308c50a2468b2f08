import random
import shutil
from datetime import date, timedelta
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

from gb.messages import Person
from gb.reports.figures import (
    Awards,
    Bars,
    Card,
    Cloud,
    Graph,
    Heatmap,
    NameCard,
    NameGraph,
    Series,
    Shares,
    Trend,
)
from gb.reports.page import Section, render

PHONE, DESKTOP = 360, 1280
TRIO = Graph(
    "Quotes",
    "2026",
    [("Ravi", "प्रिया", 30), ("Ravi", "प्रिया", 10), ("प्रिया", "Aman 🔥", 5), ("Ravi", "Ravi", 9)],
)
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '"><svg onload=alert(1)>',
    "{{ 7 * 7 }} {% raw %}",
    "<!-- &amp; $a$ \\",
    "__proto__",
    "👨‍👩‍👧 नहीं",
    "W" * 128,
]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report from disk. The test fails if the page complains, pops up or asks for anything."""
    context = browser.new_context(offline=True, has_touch=True)
    file = tmp_path / "report.html"
    trouble = []

    def visit(*figures, width=PHONE, text="Dost", html=None):
        file.write_text(
            html
            or render(
                text,
                text,
                [
                    Section(each, text, of_member=isinstance(each, Card) and each.title != text)
                    for each in figures
                ],
            ),
            encoding="utf-8",
        )
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        page.wait_for_selector(".graph svg:empty", state="detached")
        page.trouble = trouble
        return page

    yield visit
    context.close()
    assert trouble == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(one => one.getBoundingClientRect().toJSON())")


def touching(a, b, slack=0):
    return all(
        a[low] - slack < b[high] and b[low] - slack < a[high]
        for low, high in [("left", "right"), ("top", "bottom")]
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_a_dragged_node_moves_and_its_arrows_follow(visit, pointer):
    page = visit(TRIO)
    assert texts(page, ".node text") == ["Ravi", "प्रिया", "Aman 🔥"]
    before = boxes(page, ".node")
    x, y = before[1]["x"] + 20, before[1]["y"] + 15
    frame = boxes(page, ".graph svg")[0]
    dx = 70 if x < frame["x"] + frame["width"] / 2 else -70
    dy = 60 if y < frame["y"] + frame["height"] / 2 else -60
    if pointer == "mouse":
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=3)
        page.mouse.up()
        page.mouse.move(x + dx + 5, y + dy + 5)
    else:
        send = page.context.new_cdp_session(page).send
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x + dx * share, "y": y + dy * share}]},
            )
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ravi, priya, aman = boxes(page, ".node")
    assert (priya["x"], priya["y"]) == pytest.approx((before[1]["x"] + dx, before[1]["y"] + dy), abs=1)
    assert [ravi, aman] == [before[0], before[2]]
    head = boxes(page, ".head")[0]
    assert touching(head, priya, 5) and not touching(head, before[1], 5)
    assert touching(boxes(page, ".shaft")[1], priya, 5)


def test_arrows_are_summed_and_weighted(visit):
    page = visit(TRIO, width=DESKTOP)
    assert texts(page, ".count") == ["40", "5"]
    assert [float(shaft.get_attribute("stroke-width")) for shaft in page.locator(".shaft").all()] == [7, 1.75]
    assert texts(page, "td") == ["प्रिया", "5", "40", "Ravi", "40", "0", "Aman 🔥", "0", "5"]


def test_300_members_are_readable_and_all_within_reach_on_a_phone(visit):
    names = [f"Dost number {index}" for index in range(300)]
    choose = random.Random(0).choices
    edges = [
        (name, other, 1) for name in names for other in choose(names, [1 / n for n in range(1, 301)], k=20)
    ]
    page = visit(
        Graph("Quotes", "", edges),
        Bars("Messages", "", [(name, index) for index, name in enumerate(names)]),
        *[Card(name, "", [("12", "messages")], "Shabd", ["chai"]) for name in names[:30]],
    )
    for count in (8, 50):
        assert texts(page, "output") == [f"{count}/300 log"]
        nodes = boxes(page, ".node rect")
        assert len(nodes) == count
        assert not any(touching(a, b) for a, b in combinations(nodes, 2))
        page.locator(".graph input").press("End")
    page.select_option("select", label=names[299])
    assert names[299] in texts(page, ".node title")
    assert texts(page, "nav a") == ["Quotes", "Messages", "Sabke cards"]
    assert page.locator(".ranked:visible").count() == 10
    page.get_by_text("Baaki 290 dekho").click()
    assert texts(page, ".ranked:visible .name") == names[::-1]
    assert sorted(texts(page, ".member .name")) == sorted(names[:30])
    assert fits(page)


def test_hostile_text_shows_as_typed_in_every_kind_of_figure(visit):
    text = " ".join(HOSTILE)
    days = [date(2026, 1, 1) + timedelta(day) for day in range(3)]
    page = visit(
        Graph(text, text, [(name, HOSTILE[0], 2) for name in HOSTILE]),
        Bars(text, text, [(name, 3) for name in HOSTILE]),
        Shares(text, text, (text, text), [(name, 1, 3) for name in HOSTILE]),
        Awards(text, text, [(name, name, name) for name in HOSTILE]),
        Card(text, text, [(name, name) for name in HOSTILE], text, HOSTILE),
        Heatmap(text, text, [[day * hour for hour in range(24)] for day in range(7)]),
        Cloud(text, text, dict.fromkeys(HOSTILE, 2)),
        Trend(text, text, days, [Series(text, [1, 2, 3], (1, 3))]),
        text=text,
    )
    assert page.title() == text
    assert set(texts(page, "h1, h2, nav a, .summary, .legend span")) == {text}
    for selector in (
        ".node title",
        "option + option",
        ".ranked .name",
        ".divided .name",
        ".awards .name",
        ".facts b",
        ".words li",
    ):
        assert sorted(texts(page, selector)) == sorted(HOSTILE), selector
    assert set(texts(page, ".divided b")) == {"25% · 75%"}
    assert texts(page, ".heatmap td")[-1] == "138"
    pictures = page.eval_on_selector_all("img", "all => all.map(one => [one.naturalWidth, one.alt])")
    assert [(width, alt.startswith(text)) for width, alt in pictures] == [(1080, True)] * 2
    assert fits(page)


def test_direction_overrides_and_broken_characters_are_dropped(visit):
    name = "\u2069\u202eRavi\x00\ud83d"
    page = visit(Bars(name, "", [(name, 12)]), Graph("", "", [(name, "علی", 1)]), text=name)
    assert texts(page, "h1, .name, .node text") == ["Ravi", "Ravi", "Ravi", "علی"]


def test_the_policy_stops_a_script_that_is_not_the_page_s_own(visit):
    page = visit()
    page.evaluate("document.body.appendChild(document.createElement('script')).text = 'document.title = 1'")
    assert page.title() == "Dost"
    assert "Content Security Policy" in page.trouble.pop()


def test_figures_with_nothing_in_them_say_so():
    figures = [
        Bars("", "", []),
        Cloud("", "", {}),
        Graph("", "", [("Ravi", "Ravi", 2)]),
        Heatmap("", "", [[0] * 24] * 7),
        Trend("", "", [], []),
        Shares("", "", ("Hindi", "English"), []),
        Awards("", "", []),
    ]
    assert render("", "", [Section(figure, "") for figure in figures]).count("Sannata hai.") == 7


def test_tapping_a_name_opens_its_card(visit):
    def card(name, other):
        return NameCard(name, 5, "02 Mar 2026", "09 Mar 2026", [("<img src=x>", 5)], [(other, 2)])

    page = visit(NameGraph("Naam", "", [card("Goa", "Palolem"), card("Palolem", "Goa")]))
    page.locator(".node", has_text="Palolem").tap()
    shown = page.locator(".name-card:visible").inner_text()
    assert shown.startswith("Palolem: 5 messages") and "<img src=x> (5)" in shown
    assert (page.locator(".arrow").count(), page.locator(".head").count()) == (3, 2)


def test_each_of_130_members_finds_their_card_by_touch(visit, group):
    people = [Person(10 + at, f"Madhusudan {at:03}") for at in range(128)]
    people += [Person(500, "Zoë"), Person(501, HOSTILE[1])]
    group.send("chai peene chalein")
    first = group.last
    for _ in range(2):
        group.world.now += 3600
        for person in people[1:]:
            group.send("haan chalo", by=person, to=first)
    page = visit(html=group.send("/report")[0].file.content.decode())
    assert page.locator(".member").count() == 130
    page.get_by_text("Baaki 125 dekho").tap()
    page.locator(".member summary", has_text="Madhusudan 127").tap()
    assert "Sabse zyada quote kiya: Asha (2 baar)" in page.locator(".member[open]").inner_text()
    page.locator(".find").tap()
    for typed, name in [("zoe Khan", "Zoë"), ("<img", HOSTILE[1]), ("sudan 099", "Madhusudan 099")]:
        page.locator(".find").fill(typed)
        assert texts(page, ".member[open]:visible .name") == texts(page, ".member:visible .name") == [name]
    page.locator(".find").fill("koi nahi")
    assert page.locator(".nobody").is_visible()
    assert "Madhusudan 001" in texts(page, ".node text")
    page.locator(".node", has_text="Madhusudan 001").tap()
    assert texts(page, ".picked") == ["Madhusudan 001: 2 baar quote kiya, 0 baar quote hua."]
    assert [text for text in texts(page, ".heatmap td") if text] == ["1", "129", "130"]
    assert fits(page)
