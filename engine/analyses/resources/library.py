"""A course's resources with their words, and each opening of one with its time."""

import re
from urllib.parse import unquote

import pandas as pd

from ...model.formats import SITTING_GAP_SECONDS
from ...model.lookup import lookup
from ...text.terms import words

# One opening counts for no more than this, however long the tab stayed open.
LONGEST_SECONDS = {"text": 1800, "image": 600, "video": 7200}
_VIDEO = (
    r"(?i)(^|[/.])(youtube\.com/(watch|shorts|embed)|youtu\.be/|vimeo\.com|panopto|kaltura|echo360"
    r"|video[s./])|\.(mp4|webm|mov)(\?|$)"
)
_IMAGE = r"(?i)\.(png|jpe?g|gif|svg|webp)(\?|$)|google\.[a-z.]+/imgres"


def with_documents(resources: pd.DataFrame, activity: pd.DataFrame) -> pd.DataFrame:
    """Fold each uploaded document into the listed or opened resource that has its name or address."""
    is_document = resources.is_document.fillna(False).astype(bool)
    documents = resources[is_document]
    listed = resources[~is_document]
    if documents.empty:
        return resources
    is_open = activity.action.isin(["view", "click"])
    opened = activity.loc[is_open, ["resource", "url", "title"]].drop_duplicates()
    opened = opened.assign(resource=opened.resource.fillna(opened.url))
    known = pd.concat([listed[["resource", "url", "title"]], opened]).dropna(subset="resource")
    by_key: dict[str, str] = {}
    for resource, *names in known.itertuples(index=False):
        for key in _keys(resource, *names):
            by_key.setdefault(key, resource)
    homes = [
        next((by_key[key] for key in _keys(url, resource, title) if key in by_key), resource)
        for resource, url, title in documents[["resource", "url", "title"]].itertuples(index=False)
    ]
    every = pd.concat([listed, documents.assign(resource=homes)])
    texts = every.dropna(subset="text").groupby("resource").text.agg("\n".join)
    return every.groupby("resource", sort=False).first().assign(text=texts).reset_index()


def _keys(*names: object) -> list[str]:
    keys = []
    for name in names:
        if not isinstance(name, str):
            continue
        video = re.search(r"(?:[?&]v=|youtu\.be/)(?P<id>[\w-]{11})", name)
        if video:
            keys.append(video["id"])
        elif "://" in name:
            path, _, _ = name.partition("?")
            _, _, file_name = path.rstrip("/").rpartition("/")
            keys += [name.rstrip("/"), *_keys(unquote(file_name))]
        else:
            # Moodle writes "File: Notes" for what was uploaded as Notes.pdf.
            bare = re.sub(r"\.[a-z]{3,4}$", "", name)
            keys += [" ".join(words(text)) for text in (bare, re.sub(r"^\w+: ", "", bare))]
    return [key for key in keys if key]


def openings(dated_activity: pd.DataFrame, materials: pd.DataFrame) -> pd.DataFrame:
    """Views and clicks, each with its `resource`, `format` and `seconds`; `estimated` where the log gave none.

    An estimate is the time until the student's next row in the sitting. The last of a sitting gets the
    class's median, and a row with only a date gets none.
    """
    has_next = dated_activity.student == dated_activity.student.shift(-1)
    gap = dated_activity.time.diff(-1).dt.total_seconds().abs().where(has_next)
    has_resource = dated_activity.resource.notna() | dated_activity.url.notna()
    is_open = dated_activity.action.isin(["view", "click"]) & has_resource
    opens = dated_activity[is_open]
    gap = gap[is_open].where(gap <= SITTING_GAP_SECONDS)
    listed = materials.set_index("resource")
    by_url = materials.dropna(subset="url").drop_duplicates("url").set_index("url").resource
    resource = opens.resource.fillna(lookup(opens.url, by_url)).fillna(opens.url)
    names = pd.Series(resource.unique(), dtype="str")
    guessed = (
        pd.Series("text", names.index)
        .mask(names.str.count(_IMAGE) > 0, "image")
        .mask(names.str.count(_VIDEO) > 0, "video")
    )
    form = lookup(resource, lookup(names, listed.format).fillna(guessed).set_axis(names))
    estimate = gap.fillna(gap[gap > 0].median()).mask(opens.time_is_date)
    longest = form.map(LONGEST_SECONDS).astype(float) * opens["count"]
    seconds = opens.seconds.fillna(estimate).clip(upper=longest)
    return opens.assign(
        resource=resource,
        is_named=opens.resource.notna() & (opens.action == "view"),
        url=opens.url.fillna(lookup(resource, listed.url)),
        format=form,
        seconds=seconds,
        estimated=opens.seconds.isna() & seconds.notna(),
    )
