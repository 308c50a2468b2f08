import pytest

from tests.support.group import RAVI, text_of


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("pichle 10 din me sbse jyada galiya kisne di", "Gaali leaderboard, pichhle 10 din"),
        ("आज सबसे ज़्यादा गाली किसने दी", "Gaali leaderboard, aaj"),
        ("Ravi ne kitni gaali di", "Ravi Kumar 1.\nGroup mein no. 1."),
        ("maine kitni gaali di", "Asha 0.\nSabse aage: Ravi Kumar (1)"),
        ("sabse kam gaali kisne di", "Sabse kam: Asha (0)"),
        ("is mahine sabse zyada links kisne bheje", "Sabse aage: Ravi Kumar (1)"),
        ("who talks the most", "Sabse aage"),
        ("hamare group ki favourite gaali kya hai", "chutiya (1)"),
        ("stop swearing here", "Gaali ka level"),
        ("stay quiet for an hour", "Timer wala mute"),
        ("mujhe roast mat kar", "na correction, na /g"),
        ("what is my name", "Tum ho Asha"),
        ("mere stats dikha", "Asha"),
        ("goa trip dhoond", "goa trip pe"),
        ("search for biryani", "Kuch nahi mila"),
        ("kubernetes ke baare mein seekh", "sirf kubernetes seekh"),
        ("jugaadu ko dictionary me daal", "Seekh liya: jugaadu"),
        ("dhakkan ko gaali gin", "“dhakkan” ab gaali hai"),
        ("roman me likh: नमस्ते", "namaste"),
        ("mujhe correct mat kar", "na correction, na /g"),
        ("stop correcting me", "na correction, na /g"),
        ("meri spelling mat sudhar", "spelling pe no comments"),
        ("Ravi ko correct mat kar", "sirf apne liye"),
        ("main ladki hu", "sahi grammar"),
        ("set the timezone to london", "Europe/London"),
        ("tu kya kar sakta hai", "/help"),
        ("mera data delete kar do", "Pakka?"),
        ("Ravi ki nakal kar", "baatein kam hain"),
        ("wilde ki awaaz me baat kar", "Ab se main wilde"),
        ("aaj mausam kaisa hai", "Mausam main nahi"),
        ("aaj kya date hai", "Monday, 2 March 2026"),
        ("what time is it in london", "6:30 am (London"),
        ("what is 7/2?", "7 / 2 = 3.5"),
    ],
)
def test_a_command_can_be_said(group, said, answer):
    group.send("chutiya hai kya, goa trip pe chal https://example.com", by=RAVI)
    assert answer in group.say(f"gb {said}")


def test_an_incident_is_added_told_and_deleted(group):
    group.send("hello", by=RAVI)
    assert "#1 darj" in group.say("gb kaand add kar: Ravi gir gaya")
    assert group.say("gb Ravi ka koi kaand suna").endswith("\nRavi gir gaya")
    assert "rafa-dafa" in group.say("gb kaand number 1 hata de")


def test_admin_checks_hold_in_speech(group):
    assert "sirf admins" in group.say("gb poori chat ka data mita de", by=RAVI)


def test_erasing_a_message_by_speech_takes_a_tap(group):
    group.send("galat baat", by=RAVI)
    assert "mita doon?" in group.say("gb ye message mita de", by=RAVI, to=group.last)
    assert "mit gaya" in text_of(group.press("Haan", by=RAVI))
