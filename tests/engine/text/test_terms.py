import pandas as pd
import pytest

from studytrail.engine.text.concepts import ConceptNetwork
from studytrail.engine.text.terms import LANGUAGES, Language, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("readCSVFile(my_path2)", ["read", "csv", "file", "my", "path", "2"]),
        ("C++ vs c# GMOs", ["c++", "vs", "c#", "gmos"]),
        ("Straße éclair", ["strasse", "éclair"]),
        ("火山爆发 x", ["火山", "山爆", "爆发", "x"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("text", "found"),
    [("nested for loops", [0]), ("while loop", []), ("new arraylist", [1]), ("a dynamic array", [1])],
)
def test_concepts_are_found_by_stem_synonym_and_run_together(text, found):
    concepts = pd.DataFrame(
        {"concept": ["for loop", "ArrayList"], "group": None, "synonyms": [None, "vector; dynamic array"]}
    )
    assert ConceptNetwork(concepts, Language()).find(words(text)) == found


def test_every_offered_language_has_a_stemmer_and_stop_words():
    offered = """
    arabic armenian basque catalan czech danish dutch english finnish french german greek hindi
    hungarian indonesian irish italian lithuanian norwegian persian polish portuguese romanian russian
    spanish swedish turkish
    """.split()
    assert list(LANGUAGES) == offered
    sizes = {name: len(Language(name).stop_words) for name in offered}
    assert min(sizes.values()) >= 40
    assert [name for name in offered if sizes[name] < 140] == ["armenian", "basque", "irish"]


@pytest.mark.parametrize(
    ("name", "text", "telling"),
    [
        ("hungarian", "miért és hogyan osztódik ez a sejt", "osztódik sejt"),
        ("dutch", "waarom deelt een cel zich altijd", "deelt cel"),
        ("spanish", "qué es un puntero en C o en Python 3", "puntero c python 3"),
        ("english", "how to test the value of a computer system", "test value computer system"),
    ],
)
def test_stop_words_go_and_the_subject_stays(name, text, telling):
    language = Language(name)
    assert language.terms(words(text)) == language.stems(words(telling))
