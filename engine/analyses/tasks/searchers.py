"""The part of a course that tasks are made from. Nothing else makes the trees grow again."""

import pandas as pd


def searchers_activity(activity: pd.DataFrame) -> pd.DataFrame:
    searchers = activity.student[activity.action == "query"].unique()
    wanted = (activity.action != "view") & activity.student.isin(searchers)
    return activity if wanted.all() else activity[wanted]


def clicked_resources(search_activity: pd.DataFrame, materials: pd.DataFrame) -> pd.DataFrame:
    clicks = search_activity.loc[search_activity.action == "click", ["url", "resource"]]
    by_address = materials.url.isin(clicks.url.dropna().unique())
    by_name = materials.resource.isin(clicks.resource.unique())
    return materials[by_address | by_name]
