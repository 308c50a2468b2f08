from tests.support.language_model import FakeModel
from tests.support.loopback import Response
from tests.support.telegram import ASHA, RAVI

KEY = "sk-made-up-key"
OPEN = "GB translate this to french: raaz"
PATIENT = "from gb.conversation.model import asking\nasking.SECONDS = 600\n"


def test_a_slow_model_holds_up_nothing_and_doctor_checks_it(rig):
    with FakeModel() as model:
        gb, telegram = rig(
            chats=[-1], patch=PATIENT, GB_LLM_URL=model.url, GB_LLM_MODEL="tiny", GB_LLM_KEY=KEY
        )
        telegram.admins[-1].append(RAVI)
        gb.start()
        telegram.tap(telegram.ask(-1, RAVI, "/dimaag on"), RAVI, "Haan")
        assert telegram.ask(-1, ASHA, OPEN).text == "🤖 AI: Sab badhiya hai."
        assert "ok    Model" in gb.command("doctor").stdout

        model.answering.clear()
        telegram.say(-1, ASHA, OPEN)
        gb.until(lambda: len(model.requests) == 3, "request")
        assert "810" in telegram.ask(-1, RAVI, "GB 4500 ka 18%").text
        model.response = None
        model.answering.set()
        gb.settle()
        assert "nahi aata" in telegram.sent[-1].text

        model.response = Response(401, KEY.encode())
        checked = gb.command("doctor")
        assert "HTTP 401" in checked.stdout and KEY not in checked.stdout + checked.stderr + gb.output
