import pytest


@pytest.mark.parametrize(
    "asked",
    ["/import", "GB purani chat kaise laayein?", "GB how can we import our whatsapp group's messages"],
)
def test_the_steps_are_explained(group, asked):
    assert "private mein bhejo, 20 MB tak" in group.say(asked)
