import pytest

from gb.language.stopwords import is_stop_word

STOP = {
    "English": "the I WOULD don't don’t dont gonna pls",
    "Hinglish": "hai nahi nhi nahin kyun kyu mujhe mjhe raha rha bohot bht kartha sakthe aapako",
    "Devanagari": "है नहीं हूँ हूं ज़्यादा ज्यादा \u095b्यादा लिए लिये",
    "laughter": "haha hahahah ahahaha hahhaha hehehe hihi bwahaha lol loooool lolol lmaooo rofl xD हाहाहा",
    "stretched": "haiiii haii nahiiii yaaaaar okkkk hmmmm sooooo pleaseeee acchaaa zzzz",
}


@pytest.mark.parametrize("kind", STOP)
def test_stop_words(kind):
    assert [word for word in STOP[kind].split() if not is_stop_word(word)] == []


def test_words_with_a_subject_stay():
    words = "chai chaiii biryani cricket goooal exam shaadi meet hell mess app momo papa holi किताब होली माँ"
    assert [word for word in words.split() if is_stop_word(word)] == []


def test_keyboard_mashing_is_not_a_subject():
    assert is_stop_word("ha" * 2000 + "x")
