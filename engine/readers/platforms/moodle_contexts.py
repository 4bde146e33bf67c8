"""Which contexts of a Moodle log are resources. A context is "Kind: Name" in the site's language.

People and courses are contexts too. They are told apart by the English descriptions and by the log's own names.
"""

import pandas as pd

from ..tables.layouts import Sheet
from ..tables.persons import names_among
from ..values.columns import distinct, per_value

_IN_A_MODULE = r"course ?module|cmid|' activity"
_ABOUT_A_PERSON_OR_COURSE = (
    r"profile|dashboard|logged (?:in|out)|password|(?:a|the) (?:message|notification)|contact|blog|badge"
    r"|private files|token|report for the user|viewed the course with"
)
# For a log whose descriptions have been taken out.
_COMMON_KINDS = (
    r"(?i)(course|curso|kurs|cours|corso|cursus|user|usu[aá]ri?o|nutzer\S*|utilisateur|utente) ?:.*"
    r"|system|other|otro"
)


def is_resource(sheet: Sheet) -> pd.Series:
    context = sheet.column("context")
    description = sheet.column("description")
    affected = sheet.column("affected")
    contexts = distinct(context)

    def seen_with(rows: pd.Series) -> pd.Series:
        return contexts.isin(distinct(context[rows]))

    def says(pattern: str) -> pd.Series:
        return per_value(description, lambda values: values.str.contains(pattern))

    kind = contexts.str.extract("^([^:：]*)")[0].str.strip()
    is_module = seen_with(says(_IN_A_MODULE))
    is_member = names_among(contexts, pd.concat([distinct(sheet.column("name")), distinct(affected)]))
    is_described = says(r"^(?:The u|U)ser ")
    affects = per_value(affected, lambda names: ~names.isin(["", "-"]))
    is_other = is_member | seen_with(is_described & (affects | says(_ABOUT_A_PERSON_OR_COURSE)))
    # One person gives away the word for all, even those of whom the log says nothing else.
    is_other_kind = kind.isin(kind[is_other]) & ~kind.isin(kind[is_module])
    wanted = ~(is_member | is_other_kind | contexts.str.fullmatch(_COMMON_KINDS))
    return per_value(context, lambda _: wanted)
