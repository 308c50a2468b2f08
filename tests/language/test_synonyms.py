from gb.language.synonyms import synonyms


def test_synonyms_cross_languages_and_scripts_but_do_not_chain(engine):
    keys, key = synonyms(engine.terms).keys, engine.terms.key
    assert key("rent") in keys("kiraya") & keys("किराया")
    assert key("doctor") in keys("doc") and key("doctor") not in keys("document")
    assert keys("zebra") == {key("zebra")}
