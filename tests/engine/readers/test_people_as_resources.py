"""No person is a resource."""

import json

import pandas as pd
import pytest

from tests.builders import rows_of

MODULE = "viewed the 'page' activity with course module id '9'."


def moodle_resources(*events):
    """Each event is an affected user, a context and the end of a description."""
    rows = [
        ("24/03/26, 09:00", "Ada Ash", affected, context, "x", "y", f"The user with id '1' {did}", "web", "")
        for affected, context, did in events
    ]
    headings = ["Aika", "Nimi", "Kohde", "Konteksti", "Osa", "Tapahtuma", "Kuvaus", "Lähde", "IP"]
    return rows_of(pd.DataFrame(rows, columns=headings).to_csv(index=False)).resource.dropna().tolist()


@pytest.mark.parametrize(
    "event",
    [
        ("Bo Birch", "Käyttäjä: Bo Birch", "did something new."),
        ("-", "Пользователь: Ash Ada", "did something new."),
        ("-", "用户：李明", "viewed the profile for the user with id '2'."),
        ("李明", "ユーザ: Li Ming", "did something new."),
        ("-", "Kurssi: Biologia", "viewed the course with id '2'."),
    ],
)
def test_in_a_moodle_log_of_any_language(event):
    assert moodle_resources(event, ("Bo Birch", "Sivu: Marie Curie", MODULE)) == ["Sivu: Marie Curie"]


def test_one_person_gives_away_the_word_for_all():
    events = [("-", f"Käyttäjä: {name}", "did something new.") for name in ("Ada Ash", "Cy Cedar")]
    assert moodle_resources(*events, ("-", "Sivu: Solut", MODULE)) == ["Sivu: Solut"]


@pytest.mark.parametrize(
    "thing",
    [
        {"id": "https://vle.example/user/profile.php?id=2", "definition": {"name": {"fi": "Bo Birch"}}},
        {
            "id": "urn:x:2",
            "definition": {"name": {"fi": "Bo Birch"}, "type": "https://x.example/user-profile"},
        },
        {"id": "urn:x:1", "definition": {"name": {"fi": "Profiili: Ada Ash"}}},
    ],
)
def test_in_xapi(thing):
    event = {
        "actor": {"mbox": "mailto:ada@example.org", "name": "Ada Ash"},
        "verb": {"id": "https://x.example/viewed"},
        "timestamp": "2026-03-02T09:00:00Z",
    }
    rows = rows_of(json.dumps([event | {"object": one} for one in (thing, {"id": "urn:x:cells"})]))
    assert len(rows) == 2 and rows.resource.dropna().tolist() == ["urn:x:cells"]
    assert rows[["title", "url"]].isna().all(axis=None)


def test_in_caliper():
    event = {"actor": "urn:x:1", "action": "Viewed", "eventTime": "2026-03-02T09:00:00Z"}
    things = [{"id": "urn:x:2", "type": "Person", "name": "Bo Birch"}, "urn:x:2", "urn:x:1", "urn:x:cells"]
    rows = rows_of(json.dumps([event | {"object": thing} for thing in things]))
    assert rows.resource.dropna().tolist() == ["urn:x:cells"] and rows.title.isna().all()
