from gb.store.members import Members
from gb.store.words import Words
from tests.support.exports import load
from tests.support.group import RAVI

HISTORY = "13/5/24, 21:15 - Ravi Gym: haha\n13/5/24, 21:15 - +91 98765: haha\n"


def test_merged_names_stay_merged_and_quiet(world, group):
    group.say("/chup", RAVI)
    load(world, HISTORY)
    assert "Ravi Kumar" in group.say("/merge Ravi Gym = @ravi_k = +91 98765")
    assert load(world, HISTORY + "14/5/24, 08:00 - Ravi Gym: utho").added == 1
    assert group.counts("messages")["Ravi Kumar"] == 4
    assert [member.quiet for member in Members(group.chat).named("ravi")] == [True]


def test_namesakes_are_told_apart_by_their_labels(world, group):
    group.say("hi", RAVI._replace(username=None))
    load(world, "13/5/24, 21:15 - Ravi Kota: haha")
    assert "Ravi Kumar, Ravi K." in group.say("/merge ravi = me")
    group.say("/merge Ravi Kumar = Ravi K.")
    assert group.counts("messages")["Ravi Kumar"] == 2


def test_one_persons_typo_is_not_the_groups_word(world, group):
    load(world, HISTORY.replace("haha", "zorblu") * 4)
    assert Words(group.chat).knows("zorblu")
    group.say("/merge Ravi Gym = +91 98765")
    assert not Words(group.chat).knows("zorblu")


def test_refusals(world, group, other):
    load(world, HISTORY)
    assert "sirf admins" in group.say("/merge me = Ravi Gym", RAVI)
    assert "alag-alag Telegram accounts" in group.say("/merge me = Ravi Gym = @ravi_k")
    assert "Mujhe kisi mein" in group.say("/merge GB = Ravi Gym")
    assert "pehle se ek" in group.say("/merge me = @asha")
    assert "/merge @ravi =" in group.say("/merge Ravi Gym")
    assert "“Ravi Gym” kaun?" in other.say("/merge me = Ravi Gym")
    assert group.counts("messages")["Ravi G."] == 1
