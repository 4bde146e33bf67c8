"""Random sequences of a teacher's work, held against a simple model of what must be kept."""

import datetime as dt
import shutil
import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

import pandas as pd
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from studytrail.engine.api import Course
from studytrail.engine.model.decisions.tasks import TaskTitle
from studytrail.engine.store import courses, decisions, facts, logs, overlays, results, students
from studytrail.engine.store.connection import writing
from tests.builders import add, every_text, search_log
from tests.engine.editing.classroom import cells, read

PEOPLE = pd.DataFrame(
    {
        "student": ["11", "12", "13"],
        "name": ["Ada Ashgrove", "Ben Birchall", "Cleo Cedarwood"],
        "email": ["ashgrove@example.org", "birchall@example.org", "cedarwood@example.org"],
        "login": ["ashgrove1", "birchall2", "cedarwood3"],
    }
)
QUERIES = ["volcano eruption", "volcano eruption causes", "sort a list", "tide tables"]
KINDS = ("contact", "rating", "pin", "title")
STEPS = ["roster", "marks", "name", "login", "concepts", "edit", "maximum", "take back", "split", "undo"]
STEPS += ["erase", "analyse"] + 2 * ["decide", "merge", "undo upload"]
COMPARED = ("task-list", "planning", "support", "recommendations", "gains", "essay-concepts")


def file_of(kind, people, version):
    """Versions of a file overlap. Nothing but a merge joins a login, or Cleo's address, to the roster."""
    rows = PEOPLE.iloc[people]
    if kind == "roster":
        return rows[["student", "name"]].assign(email=rows.email.where(rows.student != "13"))
    if kind == "marks":
        return rows[["email"]].assign(**{"Quiz /10": version + 3})
    logs = [
        search_log(QUERIES[: version + 2], rows[kind][person], start=f"2026-03-0{person + 2} {len(kind)}:00")
        for person in people
    ]
    return pd.concat(logs)


@dataclass
class Decided:
    """`word` is in its text and nowhere else. `trail` has the descriptions that its student has had."""

    kind: str
    word: str
    made_for: frozenset
    trail: frozenset
    student: str | None


class TeachersWork(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.course = Course("Course", self.folder / "store.duckdb")
        self.ticks = count(100)
        self.groups = {}
        # When each file was imported, and which concepts a concept file has.
        self.imported = {}
        self.concept_files = {}
        # Each by its change's number.
        self.about_students = {}
        self.edits = {}
        self.maxima = {}
        self.matches = set()

    def teardown(self):
        shutil.rmtree(self.folder)

    @initialize(seed=st.integers(0, 2**32))
    def start(self, seed):
        self.random = Random(seed)
        self.deck = []
        for kind in ("roster", "marks", self.random.choice(["name", "login"])):
            self.upload(kind, [0, 1, 2], 0)
        # On the students that most files describe, so that even a short sequence has something to lose.
        for pick, kind in enumerate(KINDS):
            self.decide(kind, pick % 2)

    @rule()
    def work(self):
        """Steps are dealt from a shuffled deck. With a rule for each, a short run would leave most of them out."""
        if not self.deck:
            self.deck = self.random.sample(STEPS, len(STEPS))
        step = self.deck.pop()
        # Each is taken modulo how many there are to choose from.
        first = self.random.randrange(12)
        second = self.random.randrange(12)
        note(f"{step} {first} {second}")
        match step:
            case "roster" | "marks" | "name" | "login":
                self.upload(step, sorted({first % 3, second % 3}), second // 3)
            case "concepts":
                self.upload_concepts(first)
            case "decide" if self.groups:
                self.decide(KINDS[second % len(KINDS)], first)
            case "edit":
                self.edit_concepts(first)
            case "maximum":
                self.set_maximum()
            case "take back" if self.changes():
                self.take_back(first)
            case "merge" if len(self.groups) > 1:
                self.merge(first, second)
            case "split" if len(self.everyone()) > len(self.groups):
                self.split(first, second)
            case "undo" if self.imported or self.edits:
                self.undo()
            case "undo upload" if self.imported:
                self.undo_upload(first)
            case "erase" if len(self.groups) > 2:
                self.erase(first)
            case "analyse":
                self.analyse()

    def upload(self, kind, people, version):
        self.add(file_of(kind, people, version % 3))

    def upload_concepts(self, version):
        concepts = {"loop": f"for{version % 3}", f"topic{version % 3}": "theme"}
        name = self.add(pd.DataFrame({"concept": list(concepts), "synonyms": list(concepts.values())}))
        self.concept_files[name] = concepts

    def decide(self, kind, pick):
        student = chosen(self.groups, pick)
        word = f"zq{next(self.ticks)}qz"
        correct = self.course.correct
        if kind == "contact":
            correct.note_contact(student, word, dt.date(2026, 3, 10))
        elif kind == "rating":
            correct.rate(student, word, 3)
        elif kind == "pin":
            correct.choose_resource(word, "pin", student)
        else:
            self.rename(pick, word)
            return
        self.expect(kind, word, student)

    def edit_concepts(self, pick):
        concepts = self.concepts()
        concept = chosen([*concepts, "typed"], pick)
        synonyms = None if concept in concepts and pick > 8 else f"also{next(self.ticks)}"
        kept = [pair for pair in (concepts | {concept: synonyms}).items() if pair[1]]
        self.course.correct.replace_list("concepts", pd.DataFrame(kept, columns=["concept", "synonyms"]))
        self.edits[self.last_change()] = (next(self.ticks), concept, synonyms)

    def set_maximum(self):
        maximum = next(self.ticks)
        self.course.correct.set_maximum("Quiz", maximum)
        self.maxima[self.last_change()] = maximum

    def take_back(self, pick):
        change = chosen(self.changes(), pick)
        self.course.correct.take_back(change)
        for made in (self.about_students, self.edits, self.maxima):
            made.pop(change, None)
        self.matches.discard(change)
        self.follow_students()

    def merge(self, first, second):
        one = chosen(self.groups, first)
        other = chosen(set(self.groups) - {one}, second)
        both = self.groups[one] | self.groups[other]
        self.course.correct.merge((one, other))
        self.matches.add(self.last_change())
        self.follow_students()
        assert any(both <= group for group in self.groups.values())

    def split(self, first, second):
        student = chosen([student for student, group in self.groups.items() if len(group) > 1], first)
        who = chosen(self.groups[student], second)
        others = self.groups[student] - {who}
        self.course.correct.split(student, who)
        self.matches.add(self.last_change())
        self.follow_students()
        assert any(others <= group and who not in group for group in self.groups.values())

    def undo(self):
        edited = max((tick for tick, _, _ in self.edits.values()), default=0)
        if edited > max(self.imported.values(), default=0):
            assert self.course.undo() == ["the last edit of the concepts"]
            del self.edits[max(self.edits)]
        else:
            latest = max(self.imported, key=self.imported.get)
            assert self.course.undo() == [latest]
            del self.imported[latest]
        self.follow_students()

    def undo_upload(self, pick):
        name = chosen(self.imported, pick)
        self.course.undo(self.course.uploads().set_index("file").upload[name].item())
        del self.imported[name]
        self.follow_students()

    def erase(self, pick):
        student = chosen(self.groups, pick)
        whos = self.groups[student]
        theirs = [change for change, made in self.about_students.items() if made.student == student]
        words = [self.about_students.pop(change).word for change in theirs]
        self.course.correct.erase_student(student)
        self.matches &= set(self.course.correct.changes().change)
        self.imported = {name: self.imported[name] for name in self.course.uploads().file}
        self.follow_students()
        assert not whos & self.everyone()
        surnames = PEOPLE.name.str.split().str[1].str.lower()
        words += [name for name in surnames if name not in " ".join(self.everyone()).lower()]
        left = every_text(self.course.store)
        assert [word for word in words if word.encode() in left] == []

    def analyse(self):
        self.course.refresh()
        fresh = Course("Course", shutil.copy(self.course.store, self.folder / "fresh.duckdb"))
        with writing(fresh.store) as connection:
            results.discard(connection, courses.require(connection, "Course").id)
        fresh.analyze()
        for name in COMPARED:
            pd.testing.assert_frame_equal(self.course.table(name), fresh.table(name), obj=name)

    @invariant()
    def no_decision_is_lost_or_left(self):
        changes = self.course.correct.changes()
        listed = changes[~changes.what.str.startswith("Erased")].set_index("change").what
        assert set(listed.index) == self.changes()
        assert all(made.word in listed[change] for change, made in self.about_students.items())
        assert dict(cells(read(self.course, facts.concepts), "concept synonyms")) == self.concepts()
        maximum = self.maxima[max(self.maxima)] if self.maxima else None
        assert read(self.course, overlays.marking).maxima.get("Quiz") == maximum

    def add(self, rows):
        tick = next(self.ticks)
        name = f"file{tick}.csv"
        if add(self.course, rows, name).changed:
            self.imported[name] = tick
        self.follow_students()
        return name

    def rename(self, pick, word):
        searches = self.course.table("activity").rename(columns={"text": "query"})
        if searches.empty:
            return
        search = searches.iloc[[pick % len(searches)]]
        student = search.student.item()
        self.course.correct.rename_task(student, search, word)
        self.expect("title", word, student)

    def expect(self, kind, word, student):
        group = self.groups[student]
        self.about_students[self.last_change()] = Decided(kind, word, group, group, student)

    def follow_students(self):
        """Each decision must be with one student, who has a description that its student had."""
        members = read(self.course, students.members)
        self.groups = {student: frozenset(whos) for student, whos in members.groupby("student").who}
        holders = read(self.course, holders_of_words)
        for made in self.about_students.values():
            found = holders.get(made.word, [])
            heirs = self.having(made.trail)
            if self.everyone() >= made.made_for and len(self.having(made.made_for)) == 1:
                heirs = self.having(made.made_for)
            if heirs:
                assert len(found) == 1 and found[0] in heirs, made
            elif found:
                # Another file has described the same person in another way.
                assert people_in(self.groups[found[0]]) & people_in(made.trail), made
            made.student = found[0] if found else None
            if found:
                made.trail = (made.trail - self.everyone()) | self.groups[made.student]

    def having(self, whos):
        return [student for student, group in self.groups.items() if group & whos]

    def everyone(self):
        return frozenset().union(*self.groups.values())

    def concepts(self):
        found = {}
        for name in self.imported:
            found |= self.concept_files.get(name, {})
        found |= {concept: synonyms for _, concept, synonyms in self.edits.values()}
        return {concept: synonyms for concept, synonyms in found.items() if synonyms}

    def changes(self):
        return {*self.about_students, *self.edits, *self.maxima, *self.matches}

    def last_change(self):
        return self.course.correct.changes().change[0].item()


def chosen(options, pick):
    return sorted(options)[pick % len(options)]


def people_in(whos):
    text = " ".join(whos).lower()
    return {name for name in PEOPLE.name if name.split()[1].lower() in text}


def holders_of_words(connection, course):
    """The students for whom a page shows each note, rating and pin, and whose each title is."""
    pairs = [
        *cells(overlays.contacts(connection, course), "note student"),
        *cells(logs.ratings(connection, course), "assignment student"),
        *cells(overlays.resource_choices(connection, course), "resource student"),
    ]
    index = decisions.anchor_index(connection, course)
    for made in decisions.load(connection, course, TaskTitle):
        pairs += [(made.decision.title, student) for student in index.students(made.anchors)[:1]]
    holders = {}
    for word, student in pairs:
        holders.setdefault(word, []).append(student)
    return holders


TestTeachersWork = TeachersWork.TestCase
# Shrinking would replay a failing sequence for many minutes.
TestTeachersWork.settings = settings(
    max_examples=3, stateful_step_count=2 * len(STEPS), phases=[Phase.generate]
)
