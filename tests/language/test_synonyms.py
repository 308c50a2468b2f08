from gb.features.memory.recall.query_expansion import seek
from gb.language.synonyms import synonyms


def test_synonyms_cross_languages_and_scripts_but_do_not_chain(engine):
    keys, key = synonyms(engine.terms).keys, engine.terms.key
    assert key("rent") in keys("kiraya") & keys("किराया")
    assert key("doctor") in keys("doc") and key("doctor") not in keys("document")
    assert keys("zebra") == {key("zebra")}


def test_related_words_go_one_way_and_are_no_synonyms(engine):
    words, key = synonyms(engine.terms), engine.terms.key
    assert key("swift") in words.related("car") & words.related("gaadi")
    assert key("car") not in words.related("swift")
    assert key("swift") not in words.keys("car")


def test_a_related_word_is_weaker_evidence_than_a_synonym(engine):
    def strength(typed):
        return seek("weight", engine).forms.get(engine.terms.key(typed), 0)

    assert strength("weight") > strength("wajan") > strength("kg") > strength("zebra") == 0
