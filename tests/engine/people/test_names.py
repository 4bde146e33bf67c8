import pytest
from hypothesis import given
from hypothesis import strategies as st

from studytrail.engine.people.blinding import blinded, would_join
from studytrail.engine.people.identifiers import Identifiers, name_words
from studytrail.engine.people.matching import certain_groups
from studytrail.engine.people.names import first_name, first_name_first
from studytrail.engine.people.person import Person
from tests.builders import add

NAMES = [
    ("John Smith, Jr.", "John Smith Jr.", "John"),
    ("Smith, Jr., John", "John Smith Jr.", "John"),
    ("Smith, John, Jr.", "John Smith Jr.", "John"),
    ("Smith Jr., John", "John Smith Jr.", "John"),
    ("Smith, John Jr.", "John Smith Jr.", "John"),
    ("SMITH, III, JOHN", "JOHN SMITH III", "JOHN"),
    ("Smith, Jr., Ed", "Ed Smith Jr.", "Ed"),
    ("Jane Doe, Ph.D.", "Jane Doe Ph.D.", "Jane"),
    ("Doe, Jane, MD, PhD", "Jane Doe MD PhD", "Jane"),
    ("John Smith, Jr., PhD", "John Smith Jr. PhD", "John"),
    ("van der Berg, Anna", "Anna van der Berg", "Anna"),
    ("Berg, Anna van der", "Anna van der Berg", "Anna"),
    ("Berg, Dr. Anna", "Dr. Anna Berg", "Anna"),
    ("Prof. Dr. Anna Berg", "Prof. Dr. Anna Berg", "Anna"),
    ("García López, María José", "María José García López", "María"),
    ("Mr Smith", "Mr Smith", "Mr Smith"),
    ("王小明", "王小明", "王小明"),
    ("Ada", "Ada", "Ada"),
    ("Ash,", "Ash", "Ash"),
    ("Ash, Ada, Marie", "Ash, Ada, Marie", "Ada"),
    ("", "", ""),
    # Given names and initials that are spelled like suffixes.
    ("Ash Lee, Meng", "Meng Ash Lee", "Meng"),
    ("GARCIA LOPEZ, ED", "ED GARCIA LOPEZ", "ED"),
    ("LI, XIAO MENG", "XIAO MENG LI", "XIAO"),
    ("da Silva, Junior", "Junior da Silva", "Junior"),
    ("Rahman, Md", "Md Rahman", "Md"),
    ("de Silva, JD", "JD de Silva", "JD"),
    ("Smith, J.R.", "J.R. Smith", "J.R."),
    ("Smith, John V", "John V Smith", "John"),
]


@pytest.mark.parametrize(("written", "spoken", "greeted"), NAMES)
def test_a_name_is_put_in_order_and_greeted(written, spoken, greeted):
    assert first_name_first(written) == spoken
    assert first_name(written) == first_name(spoken) == greeted


@pytest.mark.parametrize("stored", ["Jr. John Smith", "III John Smith", "John Jr. Smith"])
def test_a_name_stored_with_its_suffix_out_of_place_is_greeted_rightly(stored):
    assert first_name(stored) == "John"


@given(st.lists(st.sampled_from(["Smith", "John", "Jr.", "III", "MD", "van", "Dr.", "(Bo)", ",", ", ", " "])))
def test_ordering_a_name_keeps_its_words(pieces):
    name = " ".join(pieces)
    assert sorted(name_words(first_name_first(name))) == sorted(name_words(name))


@pytest.mark.parametrize("ids", [{}, {"student": "0429"}, {"email": "js@x.edu"}])
@pytest.mark.parametrize("stored", ["Jr. John Smith", "Smith, Jr., John"])
def test_a_student_stored_or_erased_under_another_order_is_known_again(stored, ids):
    old = Identifiers(name=stored, **ids).who
    new = Identifiers(name="John Smith Jr.", **ids).who
    people = [Person(old, frozenset({1}), True), Person(new, frozenset({2}), True)]
    assert len(certain_groups(people, [], set())) == 1
    newcomer = [Person(blinded(new, "key"), frozenset({2}), True)]
    assert would_join([blinded(old, "key")], newcomer, on_roster=True, by_name=True)


def test_a_roster_keeps_a_suffix_last_and_a_father_apart_from_his_son(course):
    add(course, 'student,name\n1,"John Smith, Jr."\n2,"Smith, Sr., John"\n')
    add(course, 'student,assessment,score\n"Smith, John, Jr.",Quiz,5\n')
    assert course.table("students").name.tolist() == ["John Smith Jr.", "John Smith Sr."]
