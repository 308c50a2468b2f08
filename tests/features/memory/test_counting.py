import pytest

from tests.support.group import MEERA, RAVI


@pytest.fixture
def chat(group):
    for text in ("biryani khaoge?", "बिरयानी khate hain 😂", "good morning https://example.com/?a=1"):
        group.say(text, RAVI)
    group.say("biryani nahi, morning mein good nahi lagti mujhe bilkul bhi aajkal", MEERA)
    group.say("/help", MEERA)
    group.say("gb hello", MEERA)
    return group


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("sabse zyada kaun bolta hai", "shuru se ab tak: kul 4.\nSabse aage: Ravi Kumar (3)"),
        ("sabse kam kaun bolta hai", "Sabse kam: Meera"),
        ("Ravi ke kitne message hai", "Ravi Kumar 3"),
        ("who talks more, Meera or Ravi", "Aage: Ravi Kumar (3)"),
        ("Meera aur Ravi me kaun zyada bolta hai", "Aage: Ravi Kumar (3)"),
        ("biryani kitni baar bola gaya", "kul 3.\nSabse aage: Ravi Kumar (2)"),
        ("who says good morning the most", "kul 1."),
        ("who asks the most questions", "kul 1."),
        ("who laughs the most", "Ravi Kumar (1)"),
        ("who uses the most emojis", "Ravi Kumar (1)"),
        ("who shares the most links", "Ravi Kumar (1)"),
        ("who writes the longest messages", "Sabse aage: Meera"),
        ("what was our busiest day", "2 Mar 2026 (4 messages)"),
        ("when did Ravi last speak", "Ravi Kumar, 2 Mar 2026"),
    ],
)
def test_counts_leave_out_commands_and_talk_with_gb(chat, question, answer):
    assert answer in chat.say(f"gb {question}")


def test_a_tie_names_all(group):
    group.say("chalo", RAVI)
    group.say("haan", MEERA)
    answer = group.say("gb who talks the most")
    assert "Ravi" in answer and "Meera" in answer and "barabar" in answer


def test_the_night_goes_by_the_chats_clock(world, chat):
    hour = chat.chat.local(chat.chat.db.value("SELECT max(time) FROM messages")).hour
    world.wait(days=3, hours=26 - hour)
    chat.say("neend nahi aa rahi", MEERA)
    assert "kul 1.\nSabse aage: Meera" in chat.say("gb who stays up the latest")
    assert "gayab: Ravi" in chat.say("gb who has been silent the longest")


def test_a_secret_counts_as_never_said(group):
    group.say("wifi password tigerlily hai", RAVI)
    never = group.say("gb how many times was zebra mentioned")
    assert "nahi mila" in never and group.say("gb how many times was tigerlily mentioned") == never


def test_chup_members_words_are_not_counted(chat):
    chat.say("/chup", RAVI)
    assert "Ravi" not in chat.say("gb who says biryani the most")
    assert "/chup" in chat.say("gb how many times did Ravi say biryani")
