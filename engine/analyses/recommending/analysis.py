"""What to give each student, and how well that would have worked."""

import pandas as pd

from ...model.tables import Export
from ...people.spellings import ClassRoll
from ...privacy.classmates import names_anyone
from ...text.concepts import ConceptNetwork
from ..declaration import Analysis, Results
from .catalogue import build_catalogue
from .matching import offers_for_needs
from .recommend import Audience, recommend
from .replay import replay
from .tables import RECOMMENDATIONS, REPLAY


def recommend_resources(
    opens: pd.DataFrame,
    materials: pd.DataFrame,
    library: pd.DataFrame,
    resource_choices: pd.DataFrame,
    support: pd.DataFrame,
    weekly: pd.DataFrame,
    reference_day: pd.DataFrame,
    mastery: pd.DataFrame,
    tasks: pd.DataFrame,
    needs: pd.DataFrame,
    network: ConceptNetwork,
    roll: ClassRoll,
) -> Results:
    today = next(iter(reference_day.day), None)
    pinned = resource_choices.resource[resource_choices.choice == "pin"]
    catalogue = build_catalogue(opens, library, materials, pinned)
    needed = offers_for_needs(mastery, tasks, needs, catalogue, network)
    lists = recommend(Audience(support, weekly, resource_choices), catalogue, needed, network, today)
    # A topic is on the handout, and may be the title of a search for a classmate.
    personal = [topic for topic in lists.topic.dropna().unique() if names_anyone([topic], roll)]
    return {
        RECOMMENDATIONS: lists.assign(topic=lists.topic.mask(lists.topic.isin(personal))),
        REPLAY: replay(opens, catalogue, today),
    }


ANALYSIS = Analysis(
    recommend_resources,
    (RECOMMENDATIONS, REPLAY),
    (
        Export.of("recommendations", RECOMMENDATIONS, "student rank resource reason title url step"),
        Export.of("replay", REPLAY),
    ),
)
