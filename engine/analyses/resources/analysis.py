"""What was opened: by week, by resource, and in sittings."""

import pandas as pd

from ...model.tables import Export
from ...people.spellings import ClassRoll
from ...privacy.classmates import names_anyone
from ..declaration import Analysis, Results
from .tables import LIBRARY, SITTINGS, USE
from .use import sittings, use_by_resource, use_by_week


def analyse_use(
    activity: pd.DataFrame, opens: pd.DataFrame, materials: pd.DataFrame, roll: ClassRoll
) -> Results:
    library = use_by_resource(opens, materials)
    is_personal = [names_anyone(texts, roll) for texts in library[["resource", "title", "url"]].values]
    return {
        USE: use_by_week(opens),
        LIBRARY: library.assign(is_personal=pd.array(is_personal, bool)),
        SITTINGS: SITTINGS.select(sittings(activity, opens)),
    }


ANALYSIS = Analysis(
    analyse_use,
    (USE, LIBRARY, SITTINGS),
    (
        Export.of("use", USE),
        Export.of("resources", LIBRARY, "resource title url format listed students opens seconds"),
        Export.of("sittings", SITTINGS),
    ),
)
