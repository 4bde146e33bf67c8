"""What essays show: their concepts, and where their new words were met."""

import pandas as pd

from ...model.corrections import EssayRulings
from ...model.course_data import days_of
from ...model.tables import Export
from ...text.concepts import ConceptNetwork
from ..declaration import Analysis, Results, all_empty
from ..gaze.areas import words_read
from ..marks.counting import SettledMarks
from .concepts import count_essays, gather_essays
from .origins import word_origins
from .tables import ESSAY_CONCEPTS, ESSAYS, WORD_ORIGINS


def analyse_essays(
    uploaded_essays: pd.DataFrame,
    essay_rulings: EssayRulings,
    settled_marks: SettledMarks,
    network: ConceptNetwork,
    opens: pd.DataFrame,
    materials: pd.DataFrame,
    gaze_dwell: pd.DataFrame,
    zone: str,
) -> Results:
    essays = gather_essays(uploaded_essays, settled_marks)
    if essays.empty:
        return all_empty(ANALYSIS.tables)
    counted, matches = count_essays(essays, network, essay_rulings)
    dated = essays.assign(day=days_of(essays, zone))
    origins = word_origins(dated, opens, materials, network, words_read(gaze_dwell, materials))
    return {ESSAYS: ESSAYS.select(counted), ESSAY_CONCEPTS: matches, WORD_ORIGINS: origins}


ANALYSIS = Analysis(
    analyse_essays,
    (ESSAYS, ESSAY_CONCEPTS, WORD_ORIGINS),
    (
        Export.of("essays", ESSAYS, "student test phase words concepts groups"),
        Export.of("essay-concepts", ESSAY_CONCEPTS),
        Export.of("word-origins", WORD_ORIGINS, "student word origin test source met concept_group"),
    ),
)
