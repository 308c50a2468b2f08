"""What waits for a group while it becomes a supergroup."""

from gb.messages import ButtonPress, Migration
from gb.store.jobs import Jobs
from tests.support.group import RAVI

SUPERGROUP = -(10**12) - 1


def test_a_strangers_new_supergroup_is_erased_after_ten_minutes(world):
    assert not world.group(SUPERGROUP).send("/yk wifi wombat")
    world.wait(minutes=9)
    assert world.on_disk("wombat")
    world.wait(minutes=2)
    assert not world.on_disk("wombat")


def test_nothing_is_held_of_a_chat_that_cannot_be_an_upgrade(world):
    world.group(-300).send("wombat in a basic group")
    world.ids = iter([201, 1])
    world.group(SUPERGROUP).send("wombat in an old supergroup")
    world.listed = (SUPERGROUP - 1,)
    world.restart()
    world.group(SUPERGROUP).send("wombat, while GB serves no basic group")
    assert not world.on_disk("wombat")


def test_a_job_that_is_running_neither_rewrites_nor_quotes_another_message(world, group):
    for _ in range(10):
        group.say("oh shit")
        group.say("oh shit", RAVI)
    [chart] = group.send("/stats")
    with world.db.transaction():
        world.bot.handle(ButtonPress(group.id, "press", RAVI, chart.buttons[0][0].data, group.gb_last.id))
    [job] = Jobs(world.db).waiting()
    result = world.bot.jobs.work(job)
    [reply] = world.handle(Migration(group.id, SUPERGROUP))
    assert job.args["edits"] and (reply.chat_id, reply.edits, reply.reply_to) == (SUPERGROUP, None, None)
    assert not world.apply(lambda: world.bot.jobs.finish(job, result))
