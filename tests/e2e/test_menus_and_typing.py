import time

from gb.registry import REGISTRY
from tests.support.telegram import BAD_GATEWAY, RAVI

# A job is held until the test makes the file that the job names.
HELD = """
import os, sys, time
if "run" in sys.orig_argv:
    from gb.adapters.telegram import workers
    from gb.handlers.jobs import JobRunner
    workers._TYPING_SECONDS = 0.1
    work = JobRunner.work
    def held(self, job):
        while not os.path.exists(job.args["text"].split()[-1]):
            time.sleep(0.02)
        return work(self, job)
    JobRunner.work = held
"""


def test_each_scope_has_its_own_short_menu(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    telegram.wait(lambda: len(telegram.menus) == 3, "menus")
    members, admins = telegram.menus["default"], telegram.menus["all_chat_administrators"]
    assert len(members) == 12 and {"help", "r", "yk", "yd", "bj", "g", "a", "new"} <= set(members)
    assert admins[:12] == members and {"settings", "keep", "erasechat"} <= set(admins[12:])
    assert not any(REGISTRY.by_name[name].for_admins for name in members)
    assert "remind" in telegram.menus["all_private_chats"] and "a" not in telegram.menus["all_private_chats"]
    assert all(REGISTRY.by_name[name].names[0] == name for menu in telegram.menus.values() for name in menu)


def test_typing_shows_only_while_a_members_slow_job_runs(rig, tmp_path):
    def actions(chat):
        calls = [call.params for call in telegram.calls if call.method == "sendChatAction"]
        return [(p["action"], p.get("message_thread_id")) for p in calls if p["chat_id"] == chat]

    slow, quick, unasked, failing = chats = [-1, -2, -3, -4]
    gb, telegram = rig(chats=chats, patch=HELD)
    gate = tmp_path / "gate"
    telegram.say(unasked, RAVI, "hi")
    gb.start().settle()
    args = f'{{"text": "{gate}", "spoiler": false}}'
    gb.write(f"INSERT INTO jobs (chat, name, args) SELECT key, 'roman', '{args}' FROM chats WHERE id = -3")
    telegram.fail("sendChatAction", BAD_GATEWAY, chat=failing)
    telegram.say(failing, RAVI, f"/roman किताब {gate}")
    telegram.say(slow, RAVI, f"/roman किताब {gate}", message_thread_id=77, is_topic_message=True)
    telegram.wait(lambda: len(actions(slow)) >= 3 and actions(failing), "renewed typing")
    gate.touch()
    assert all("kitab" in telegram.replies(c)[0].text.replace("aa", "a") for c in (slow, failing))
    telegram.replies(unasked)
    telegram.ask(quick, RAVI, f"/roman किताब {gate}")
    shown = actions(slow)
    time.sleep(1.2)
    assert actions(slow) == shown and set(shown) == {("typing", 77)}
    assert actions(quick) == actions(unasked) == []
