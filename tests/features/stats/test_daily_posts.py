from gb.errors import GBError
from gb.messages import Urgency
from tests.support.group import MEERA, RAVI, mentioned


def chatter(group):
    group.say("biryani khane chalein? https://x.in/menu", RAVI)
    group.say("shit, biryani definately", MEERA, to=group.last)
    group.say("/yk wifi zebrasecret")
    group.say("nice giraffesecret", to=group.gb_last)
    group.say("sun gb, locker ka code pandasecret hai")


def test_each_day_has_its_statistic(world, group):
    chatter(group)
    for sender in [RAVI, MEERA] * 6 + [MEERA]:
        group.say("shit, samosa jalebi pakoda https://x.in/menu", sender, to=group.last)
        group.say("/help", sender)
    assert not world.wait(hours=11), "nothing on the day that GB joins"
    assert not world.wait(hours=10), "nothing before ten"
    posts = [world.wait(hours=1)] + [world.wait(days=1) for _ in range(6)]
    assert all(post.urgency is Urgency.POST for [post] in posts)
    [typos] = [post for [post] in posts if not post.picture]
    assert "Corrections" in typos.text and "koi vijeta nahi" in typos.text and "\n" not in typos.text
    cloud, links, commands, quotes, messages, gaalis = world.subprocesses.figures
    assert cloud.counts["biryani"] == 2
    assert not [word for word in cloud.counts if "secret" in word or word == "the"]
    assert sorted(links.facts) == [("Meera", "7 links"), ("Ravi Kumar", "7 links")]
    assert "Hafte ki site: x.in (14 baar)" in posts[1][0].text
    assert list(gaalis.rows) == [("Meera", 8), ("Ravi Kumar", 6)]
    assert list(commands.rows) == [("Meera", 7), ("Ravi Kumar", 6), ("Asha", 1)]
    assert ("Meera", "Ravi Kumar", 7) in quotes.edges
    assert "GB" not in dict(messages.rows)
    assert mentioned(posts[-1]) == [MEERA.id]


def test_a_missed_hour_is_made_up_once_that_day(world, group):
    chatter(group)
    assert len(world.wait(days=2, hours=9)) == 1
    world.restart()
    assert not world.wait(hours=1)
    assert not world.wait(days=-1), "a clock set back repeats nothing"
    assert not world.wait(days=1)


def test_a_silent_week_posts_nothing(world, group):
    chatter(group)
    assert all(world.wait(days=1) for _ in range(6))
    assert not any(world.wait(days=1, seconds=1) for _ in range(8))


def test_the_chats_days_hour_and_zone_are_kept(world, group):
    chatter(group)
    group.chat.configure(
        zone="Europe/London", post_hour=20, posts=(True, False, True, True, True, True, True)
    )
    assert not world.wait(days=1, hours=14)  # Tuesday 20:30 in London
    assert not world.wait(hours=23)
    assert "Links" in world.wait(hours=1)[0].text


def test_a_day_with_nothing_to_draw_is_skipped(world, group):
    group.say("biryani")
    assert [bool(world.wait(days=1)) for _ in range(6)] == [True, False, False, False, False, True]


def test_a_post_outlives_a_failed_drawing(world, group):
    def fail(figures):
        raise GBError("out of memory")

    chatter(group)
    group.say("biryani samosa jalebi pakoda " * 3, RAVI)
    world.subprocesses.draw = fail
    [post] = world.wait(days=1)
    assert "biryani" in post.text and not post.picture
