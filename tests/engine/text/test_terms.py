import pandas as pd
import pytest

from studytrail.engine.text.concepts import ConceptNetwork
from studytrail.engine.text.terms import Language, words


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
