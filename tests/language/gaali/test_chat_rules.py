import tracemalloc

import pytest

from gb.language.gaali import ChatRules


@pytest.mark.parametrize(
    ("added", "innocent", "text", "words"),
    [
        (["Dhakkan"], [], "abe DHAKKAN, dhakkaaaan", ["dhakkan", "dhakkan"]),
        (["nalla aadmi"], [], "nalla hai, nalla aadmi", ["nalla aadmi"]),
        (["ढक्कन"], [], "अबे ढक्कन", ["ढक्कन"]),
        (["god"], [], "good", []),
        (["e" * 16], [], f"eee {'e' * 16}", ["e" * 16]),
        (["dhakkan"], [], "`dhakkan` https://dhakkan.com", []),
        (["kutta"], [], "mera kutta", ["kutta"]),
        (["", "!!"], [""], "shit", ["shit"]),
        ([], ["Fuck"], "fucking f*ck shit", ["shit"]),
        ([], ["bhosdike"], "bhosdi ke", []),
        ([], ["shitty"], "shitty shiiitty shit", ["shit"]),
        ([], ["harami nala"], "Harami Nala ka harami", ["harami"]),
        ([], ["साले"], "अबे साले", []),
        (["dhakkan"], ["dhakkan kholo"], "dhakkan kholo dhakkan", ["dhakkan"]),
    ],
)
def test_house_rules(find, added, innocent, text, words):
    assert [gaali.word for gaali in find(text, ChatRules(added, innocent))] == words


def test_one_chats_rules_do_not_reach_another(find):
    find("dhakkan shit", ChatRules(["dhakkan"], ["shit"]))
    assert [gaali.word for gaali in find("dhakkan shit")] == ["shit"]


def test_a_word_of_sixteen_vowels_takes_no_memory(find):
    word = "e" * 16
    find(word)
    tracemalloc.start()
    found = find(word, ChatRules([word], []))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [gaali.word for gaali in found] == [word]
    assert peak < 50_000
