import io
import json

import docx
import pandas as pd
import pytest

from studytrail.engine.errors import StudytrailError
from studytrail.engine.readers.files.documents import read_document
from studytrail.engine.readers.files.sources import from_path
from studytrail.engine.text.proposal import propose_concepts
from studytrail.engine.text.terms import Language
from tests.builders import add, shared
from tests.engine.readers.test_reading import zipped

CONCEPTS = "concept,group,synonyms\nmitosis,Cells,cell division\nmembrane,Cells,\nenzyme,Chemistry,\n"
ESSAYS = (
    "student,phase,text,time\na,pre,Cells have membranes.,\n"
    "a,post,The membrane and nucleus matter in cell divisions as do enzymes and spindles and "
    "ribosomes.,2026-03-09 10:00\n"
)
PDF = (
    b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R"
    b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
    b"4 0 obj<</Length 40>>stream\nBT /F 12 Tf 9 50 Td (An enzyme) Tj ET\nendstream "
    b"endobj\ntrailer<</Root 1 0 R>>\n%%EOF"
)


def word_file(text):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(buffer)
    return buffer.getvalue()


def test_counts_and_a_ruling_that_lasts(course):
    add(course, CONCEPTS)
    add(course, ESSAYS)
    assert course.table("essays")[["words", "concepts", "groups"]].to_numpy().tolist() == [
        [15, 3, 2],
        [3, 1, 1],
    ]
    course.correct.rule_on_essay("a", "Test", "pre", {"membrane": False, "enzyme": True})
    add(course, ESSAYS + "b,pre,Nothing.,\n")
    assert course.table("essay-concepts").query("phase == 'pre'").concept.tolist() == ["enzyme"]


def test_each_new_word_is_traced_to_what_this_student_opened_before_writing(course):
    add(course, ESSAYS)
    add(
        course,
        "<html><head><title>Notes</title><script>ribosomes</script></head><body>The nucleus holds an "
        "enzyme.</body></html>",
        "Cell notes.html",
    )
    add(
        course, "WEBVTT\n\n00:01.000 --> 00:02.000\n<c>spindle</c> and enzymes\n", "Film [abcdefghijk].en.vtt"
    )
    add(course, "resource,text\nlater,ribosomes\nother,matter\n")
    add(
        course,
        "student,time,action,resource,url\na,2026-03-02 10:00,view,File: Cell notes,\na,2026-03-01 10:00,view,,https://youtu.be/abcdefghijk\n"
        "a,2026-03-09 11:00,view,later,\nb,2026-03-02 10:00,view,other,\n",
    )
    origins = course.table("word-origins").fillna({"source": ""})
    assert origins[["word", "origin", "source"]].to_numpy().tolist() == [
        ["spindles", "video", "Film"],
        ["enzymes", "both", "Film"],
        ["nucleus", "text", "Notes"],
        *([word, "unknown", ""] for word in ("matter", "divisions", "ribosomes")),
    ]


def test_a_platforms_zip_of_submissions_finds_its_students(course):
    add(course, "student,name\n1,Ada Ash\n2,Bo Berg\n3,Cy Cole\n")
    files = {
        "Ada Ash_71_assignsubmission_file_/essay.docx": word_file("On mitosis"),
        "Bo Berg_72_assignsubmission_file_essay.pdf": PDF,
        "Cy Cole_73_assignsubmission_onlinetext_/onlinetext.html": "<p>One <b>two</b> three</p>",
        "Cy Cole_73_assignsubmission_file_/broken.pdf": b"%PDF-1.4 nothing",
    }
    with pytest.raises(StudytrailError, match="--phase"):
        add(course, zipped(**files), "Essay.zip")
    assert "broken.pdf" in " ".join(add(course, zipped(**files), "Essay.zip", phase="post").files[0].lines)
    add(course, zipped(**{"pre/Ash, Ada.txt": "Hello", "2_pre.txt": "Hello there"}), "mine.zip")
    essays = course.table("essays")
    assert list(zip(essays.student, essays.phase, essays.words, strict=True)) == [
        ("1", "post", 2),
        ("1", "pre", 1),
        ("2", "post", 2),
        ("2", "pre", 2),
        ("3", "post", 3),
    ]


def test_a_quizs_essay_answers_are_essays(course):
    for name, text in (
        ("Pre-test", "I know that cells are very small"),
        ("Post-test", "I know that cells divide by mitosis"),
    ):
        add(
            course,
            f"Surname,First name,State,Grade/2.00,Response 1\nAsh,Ada,Finished,Not yet graded,{text}\n",
            assessment=name,
        )
    assert course.table("word-origins").word.tolist() == ["divide", "mitosis"]


def test_the_courses_language_sets_stems_and_stop_words(course):
    add(course, "student,phase,text\na,pre,Die Zelle\na,post,Aber die Zellen wachsen\n")
    assert course.table("word-origins").word.tolist() == ["aber", "zellen", "wachsen"]
    course.correct.set_language("German")
    assert course.table("word-origins").word.tolist() == ["wachsen"]


def test_a_proposed_list_has_what_each_resource_dwells_on():
    texts = ["The cell membrane is thin. A cell membrane guards it.", "An enzyme is fast. Enzymes fold."]
    proposed = propose_concepts(
        pd.DataFrame({"resource": ["One", "Two"], "title": None, "text": texts}), Language()
    )
    assert proposed[["concept", "group"]].to_numpy().tolist() == [["cell membrane", "One"], ["enzyme", "Two"]]


@pytest.mark.parametrize("name", ["zoom.vtt", "youtube_dl.vtt", "utf16.srt"])
def test_real_transcripts_give_their_words_without_timing_tags_or_speakers(name):
    facts = json.loads(shared("samples/facts.json").read_text(encoding="utf-8"))[f"transcripts/{name}"][
        "expect"
    ]
    document = read_document(from_path(shared(f"samples/transcripts/{name}"))[0])
    lines = document.text.split("\n")
    assert document.format == "video" and len(lines) >= facts["cues"] * 0.75
    assert not any("-->" in line or "<" in line or line.isdigit() or ": " in line[:30] for line in lines)


def test_time_is_estimated_and_labelled_and_a_night_is_not_study(course):
    rows = [
        "10:00,view,a.html,",
        "10:10,view,https://youtube.com/watch?v=1,90",
        "10:20,view,c.png,",
        "10:22,view,d.html,40000",
    ]
    add(
        course,
        "student,time,action,resource,seconds\n"
        + "".join(f"a,2026-03-02 {row}\n" for row in rows)
        + "a,2026-03-03 09:00,view,a.html,60\n",
    )
    add(course, "resource\nunused\n")
    use = course.table("use").set_index("format")
    assert use[["opens", "seconds", "estimated_seconds"]].T.to_dict("list") == {
        "image": [1, 120, 120],
        "text": [3, 2460, 600],
        "video": [1, 90, 0],
    }
    assert course.table("sittings").seconds.tolist() == [22 * 60 + 1800, 60]
    assert course.table("resources").query("students == 0").resource.tolist() == ["unused"]
