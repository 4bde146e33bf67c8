"""Numbers as people write them, with one decimal mark for a whole column."""

import numpy as np
import pandas as pd

_PLAIN = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_WITH_POINT = (
    r"[-+]?([0-9]{1,3}(,[0-9]{2,3})*,[0-9]{3}|[0-9]*)\.[0-9]*([eE][-+]?[0-9]+)?"
    r"|[-+]?[0-9]{1,3}(,[0-9]{2,3})+,[0-9]{3}"
)
_WITH_COMMA = (
    r"[-+]?([0-9]{1,3}(\.[0-9]{3})+|[0-9]*),[0-9]*([eE][-+]?[0-9]+)?|[-+]?[0-9]{1,3}(\.[0-9]{3}){2,}"
)
_EITHER = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"


def parse_numbers(values: pd.Series, *, separator: str = "", whole: bool = False) -> pd.Series:
    """Floats, with NaN for what is not a number.

    `1,234` is a thousand or one and a bit. The column's other values decide, then whether the number
    must be `whole`, then the file's `separator`. Where nothing does, it is not taken for a number.
    """
    if not whole and values.str.fullmatch(f"({_PLAIN})?").all():
        return _floats(values)
    text = (
        values.str.normalize("NFKC").str.replace("[\\s\u00a0\u202f'’]", "", regex=True).str.replace("−", "-")
    )
    either = text.str.fullmatch(_EITHER)
    point = text.str.fullmatch(_WITH_POINT) & ~either
    comma = text.str.fullmatch(_WITH_COMMA) & ~either
    has_comma = text.str.contains(",", regex=False)
    if whole:
        point = point | (either & has_comma)
        comma = comma | (either & ~has_comma)
    elif point.any() and not comma.any():
        point = point | either
    elif comma.any() and not point.any():
        comma = comma | either
    elif separator == ";":
        comma = comma | (either & has_comma)
    text = text.mask(point, text.str.replace(",", ""))
    text = text.mask(comma, text.str.replace(".", "").str.replace(",", "."))
    return _floats(text.where(text.str.fullmatch(_PLAIN), ""))


def _floats(text: pd.Series) -> pd.Series:
    numbers = text.where(text != "").str.removeprefix("+").astype("float64[pyarrow]").astype("float64")
    return numbers.where(np.isfinite(numbers))
