from dataclasses import replace
from itertools import pairwise

import pytest

from gb.features.memory.background_tagging import read_all
from gb.store.members import Members
from tests.support.group import ASHA, MEERA, RAVI, text_of


def page_of(replies):
    [reply] = replies
    assert reply.file.name == "gb-report-2026-03-02.html"
    return reply.file.content.decode()


@pytest.fixture
def chatty(group):
    for _ in range(12):
        group.send("biryani khayenge", by=ASHA)
        group.send("momos khayenge", by=RAVI, to=group.last)
        group.send("dhokla khayenge", by=MEERA)
    return group


def test_the_report_is_a_file_with_everyone_s_card(chatty):
    html = page_of(chatty.send("/report"))
    assert html.count('<details class="member">') == 3
    assert "Sabse zyada quote kiya: Asha (12 baar)" in html
    assert "Asia/Kolkata (UTC+05:30)" in html and "dhokla" in html


def test_it_holds_only_what_the_group_may_see(chatty):
    for _ in range(3):
        chatty.send("wifi ka password zebrasecret hai")
    chatty.send("/chup", by=MEERA)
    members = Members(chatty.chat)
    members.update(members.by_user_id(RAVI.id), name="Ravi", saved_as="Ravi Kanjoos Landlord")
    html = page_of(chatty.send("/report"))
    assert "biryani" in html and "Meera" in html
    assert [word for word in ("dhokla", "zebrasecret", "Kanjoos") if word in html] == []


def test_words_taken_back_while_it_is_made_are_left_out(chatty, monkeypatch):
    run, members = chatty.world.subprocesses.run, Members(chatty.chat)

    def then_chup(*args, **options):
        html = run(*args, **options)
        members.update(members.by_user_id(MEERA.id), quiet=True)
        return html

    monkeypatch.setattr(chatty.world.subprocesses, "run", then_chup)
    # The job reads on its own connection, so the change is committed between its runs.
    with chatty.world.db.transaction():
        bot = chatty.world.bot
        bot.handle(replace(chatty.last, id=9999, sender=ASHA, text="/report"))
    [job] = bot.jobs.waiting()
    finish = bot.jobs.work(job)
    assert "dhokla" not in page_of(chatty.world.apply(lambda: bot.jobs.finish(job, finish)))


def test_one_in_ten_minutes_and_a_miss_does_not_count(chatty):
    assert "Kab ki report" in chatty.say("/report kabhi bhi")
    assert "sannata" in chatty.say("/report 2019")
    assert "pichhle 30 din" in text_of(chatty.send("/report 30d"))
    assert "10 minute" in chatty.say("/report", by=RAVI)
    chatty.world.wait(minutes=10)
    assert page_of(chatty.send("/report"))


def test_three_messages_get_no_chart_or_award(group):
    for text in ("chai", "shit yaar", "chalo"):
        group.send(text)
    html = page_of(group.send("/report"))
    assert "kam se kam 30 messages" in html
    assert html.count("<section") == 2 and "<img" not in html


def test_it_names_a_topic_and_quotes_no_message(chatty):
    lines = [
        "Goa mein pata chala Sameer ko HIV hai",
        "Goa se aate hi uska miscarriage ho gaya",
        "uska affair Goa mein shuru hua tha",
        "is baar Goa chalte hain sab log",
    ]
    for line in lines:
        chatty.world.now += 3600
        chatty.send(line, by=RAVI)
        chatty.send("hahaha", to=chatty.last)
    read_all(chatty.world.db, chatty.world.engine)
    html = page_of(chatty.send("/report")).lower()
    assert "<bdi>goa</bdi></b>: 4 messages" in html
    pairs = [" ".join(pair) for line in lines for pair in pairwise(line.lower().split())]
    assert [pair for pair in pairs if pair in html] == []
