"""Small things that several analyses read."""

import pandas as pd

from ..model.course_data import days_of
from ..text.concepts import ConceptNetwork
from ..text.terms import Language


def concept_network(concepts: pd.DataFrame, language: str) -> ConceptNetwork:
    return ConceptNetwork(concepts, Language(language))


def with_days(activity: pd.DataFrame, zone: str) -> pd.DataFrame:
    return activity.assign(day=days_of(activity, zone))
