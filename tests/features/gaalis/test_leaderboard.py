from tests.support.group import MEERA, RAVI, mentioned


def test_the_topper_is_mentioned_without_a_username(group):
    group.say("kya chutiya din hai, shiiiit", MEERA)
    group.say("oh fuck", RAVI)
    replies = group.send("/ashleellaundakaun")
    assert "🥇 Meera: 2\n🥈 Ravi Kumar: 1" in replies[0].text
    assert mentioned(replies) == [MEERA.id]


def test_a_period_and_a_tie(world, group):
    group.say("shit shit", MEERA)
    world.now += 10 * 86400
    group.say("shit", MEERA)
    group.say("shit", RAVI)
    assert sorted(mentioned(group.send("/a 7d"))) == [RAVI.id, MEERA.id]
    assert mentioned(group.send("/a 2 hafte")) == [MEERA.id]
    assert "Ek bhi gaali nahi" in group.say("/a kal")
    assert "Kab ka" in group.say("/a parson")


def test_only_a_members_own_swearing_in_this_chat_counts(group, other):
    other.say("shit")
    group.say("shit", forwarded=True)
    group.say("/g add shit head")
    group.say("/g")
    assert "Ek bhi gaali nahi" in group.say("/a")
