from gb.language.sounds import gaali_sound, respell, search_sound
from gb.language.stretching import unstretch


def test_stored_keys_keep_their_form():
    words = ("zaroor", "phir", "achha", "waqt", "nahin", "yaaaar")
    assert [search_sound(word) for word in words] == ["jrur", "fir", "acha", "vkt", "nhi", "yr"]


def test_a_key_may_keep_some_spellings_apart():
    assert respell("zeeq", but=("q",)) == "jiq"
    assert gaali_sound("lock") != gaali_sound("lok")


def test_letters_are_unstretched_and_digits_are_not():
    assert [unstretch("1000rsss", keep) for keep in (1, 2)] == ["1000rs", "1000rss"]
