from gb.language.gaali.lexicon import Lexicon, expand
from gb.language.gaali.normalisers import normalise
from gb.language.gaali.senses import Senses
from gb.shipped import read_toml


def test_expands_choices_and_parts():
    assert expand("a(b|c(d|))<s>", {"s": "|s"}) == ["ab", "abs", "acd", "acds", "ac", "acs"]


def test_every_form_is_written_as_the_normalisers_leave_it():
    lexicon = Lexicon()
    forms = {*lexicon.forms, *lexicon.phrase_words, *lexicon.slurs, *lexicon.innocent}
    assert [form for form in forms if not form or normalise(form.lower()) != (form, ())] == []


def test_every_sense_has_rules_and_every_rule_compiles():
    words = read_toml("gaali/lexicon.toml")["words"].values()
    rules = read_toml("gaali/senses.toml")["senses"]
    assert {sense for fields in words for sense in fields.get("doubtful", ())} == set(rules)
    senses = Senses()
    for rule in "".join(rules.values()).splitlines():
        assert rule[:2] in ("+ ", "- ")
        assert not senses._pattern(rule).search(" no target here "), rule
