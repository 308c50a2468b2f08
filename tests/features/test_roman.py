def test_text_and_replies_are_romanised_and_no_copy_is_logged(world, group):
    assert group.say("/roman क्या बात है, Ravi!") == "kya baat hai, Ravi!"
    group.say("घर चलो")
    assert group.say("/roman", to=group.last) == "ghar chalo"
    assert not world.on_disk("ghar chalo")
    assert "Devanagari toh do" in group.say("/roman hello")
