from gb.language import tokens
from gb.messages import ButtonPress, Entity, Person
from tests.support.group import ASHA, MEERA, RAVI


def test_a_message_is_cut_into_tokens_once(group, monkeypatch):
    group.say("GB hello")
    cut, plain = [], tokens._plain
    monkeypatch.setattr(tokens, "_plain", lambda text, *span: cut.append(text) or plain(text, *span))
    assert group.say("GB kaise ho mere dost")
    assert cut.count("GB kaise ho mere dost") == cut.count("kaise ho mere dost") == 1


def test_commands_that_are_not_for_gb_are_counted_but_not_obeyed(group):
    assert not group.say("/help@other_bot") and not group.say("/ban ravi")
    assert not group.say("/help", forwarded=True) and not group.edit(group.last, "/yk a b")
    assert group.counts("commands") == {"Asha": 3}


def test_a_replay_changes_nothing(world, group):
    group.say("shit, I will definately come")
    message, press = group.last, ButtonPress(group.id, "p", RAVI, "vote:1:right", 2)
    world.handle(press)
    group.edit(message, "shit shit")
    before = list(world.db._connection.iterdump())
    assert world.handle(message) == world.handle(press) == []
    assert list(world.db._connection.iterdump()) == before


def test_an_edit_updates_its_row(world, group):
    group.say("shit https://x.in")
    message = group.last
    group.edit(message, "shit yaar, oh fuck")
    assert (group.counts("messages"), group.counts("gaalis")) == ({"Asha": 1}, {"Asha": 2})
    assert not group.counts("links")
    assert world.db.column("SELECT text FROM messages") == ["shit yaar, oh fuck"]


def test_the_log_holds_what_was_found(world, group):
    group.say("hi", RAVI)
    link = Entity(0, 5, "hidden_link", "https://x.in")
    group.say("mujhe yeh beautiful picture chahiye", MEERA, to=group.last, entities=(link,))
    rows = world.db.execute("SELECT key, reply_to, reply_member, kind FROM messages").fetchall()
    assert rows == [(1, None, None, "chat"), (2, 1, 1, "chat")]
    assert world.db.execute("SELECT start, language FROM switches").fetchall() == [(10, "en"), (28, "hi")]
    assert world.db.column("SELECT url FROM links") == ["https://x.in"]
    assert world.db.value("SELECT count(*) FROM raw_messages") == 2


def test_people_are_told_apart_by_id(group):
    for person in (ASHA, ASHA._replace(name="Asha R"), Person(8, "Meera"), MEERA, Person(9, "GB")):
        group.say("hi", person)
    group.say("/help", MEERA)
    assert group.counts("messages") == {"Asha R": 2, "Meera (1)": 1, "Meera (2)": 2, "GB (1)": 1}


def test_a_failed_job_is_not_tried_for_ever(world, group):
    world.services.is_admin = lambda chat_id, user_id: 1 / 0
    assert "gadbad" in group.say("/settings")
    assert not world.bot.jobs.waiting()
