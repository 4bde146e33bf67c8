import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studytrail.engine.people.identifiers import Identifiers
from studytrail.engine.privacy.masking import Mask

PEOPLE = {
    "s012": Identifiers("s012", login="ifeo", email="ife.o@example.org", name="Ife Okonjo"),
    "0101": Identifiers("0101", name="José McDonald"),
    "7": Identifiers("7", name="王小明"),
    "Li Post": Identifiers("Li Post"),
}


def mask():
    return Mask(pd.DataFrame({"who": [one.who for one in PEOPLE.values()], "student": list(PEOPLE)}), "key")


def visible(text):
    return re.sub("Student [0-9A-F]+", "CODE", re.sub("[\u2060-\u2063]", "", text))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("# Author: Ife Okonjo", "# Author: CODE"),
        ("OKONJO, IFE wrote", "CODE wrote"),
        ("IfeOkonjo_lab1.py", "•••_lab1.py"),
        ("okonjoessay.pdf", "•••.pdf"),
        ("Ife's and Okonjos", "•••'s and •••"),
        ("mail Ife.O@example.org.", "mail CODE."),
        ("/home/ifeo/s012.asc", "/home/•••/CODE.asc"),
        ("https://x.org/Jos%C3%A9%20mcdonald?id=101", "https://x.org/CODE?id=•••"),
        ("jose", "•••"),
        ("我是王小明同学", "我是•••同学"),
        ("A title cut at Okon…", "A title cut at •••…"),
        ("Li has a <li>", "••• has a <li>"),
        ("Quiz 7: 101% of 3.101, s0123 and life", "Quiz 7: 101% of 3.101, s0123 and life"),
    ],
)
def test_every_spelling_of_a_class_member_is_hidden(text, shown):
    assert visible(mask().hide(text)) == shown


WORDS = st.sampled_from(
    ["Ife", "ife", "Okonjo", "José", "s012", "101", "Post", "王小明", "and", " ", "_", ", ", "…"]
)


@given(st.lists(st.lists(WORDS, max_size=6).map("".join), unique=True))
def test_texts_stay_distinct_and_come_back_whole_after_an_edit(texts):
    hiding = mask()
    hidden = hiding.hide(texts)
    assert len(set(hidden)) == len(texts)
    assert hiding.reveal([f"{text}!" for text in hidden]) == [f"{text}!" for text in texts]


def test_a_table_joins_by_codes_and_keeps_our_own_words():
    hiding = mask()
    rows = pd.DataFrame(
        {"student": ["7", "s012"], "phase": "post", "new_column": ["Post", None], "score": 101}
    )
    hidden = hiding.hide(rows)
    assert hidden.student.map(visible).tolist() == ["CODE", "CODE"]
    assert hidden.phase.tolist() == ["post", "post"]
    assert visible(hidden.new_column[0]) == "•••"
    pd.testing.assert_frame_equal(hiding.reveal(hidden), rows)


def test_what_cannot_be_masked_is_refused():
    with pytest.raises(TypeError, match="cannot be hidden"):
        mask().hide(range(3))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Łukasz Wójcik", "Lukasz"),
        ("Søren Bjørnstad", "Soren Bjoernstad"),
        ("Işıl Yıldız", "ISIL YILDIZ"),
        ("Jürgen Müller", "Mueller"),
        ("田中太郎", "田中"),
        ("김민준", "민준"),
        ("Иван Петров", "Ивана"),
        ("Ольга Иванова", "Ольги"),
        ("Иван Петров", "Ivan Petrov"),
    ],
)
def test_a_name_is_hidden_as_others_write_it(name, written):
    hiding = Mask(pd.DataFrame({"who": [Identifiers("1", name=name).who], "student": "1"}), "key")
    assert visible(hiding.hide(f"({written})")) in ("(•••)", "(CODE)", "(••• •••)")


@pytest.mark.parametrize("presses", [1, 12])
def test_backspace_on_a_stand_in_does_not_lose_the_name(presses):
    hiding = mask()
    assert hiding.reveal(hiding.hide("Ask Ife Okonjo")[:-presses]) == "Ask Ife Okonjo"
