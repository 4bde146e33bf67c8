"""Every change that a teacher can make to a course."""

from .access import AccessChanges
from .lists import ListChanges
from .marks import MarkChanges
from .outreach import OutreachChanges
from .people import PeopleChanges
from .removals import Removals
from .settings import SettingChanges
from .sites import SiteChoices
from .tasks import TaskChanges


class Corrections(
    AccessChanges,
    ListChanges,
    MarkChanges,
    OutreachChanges,
    PeopleChanges,
    Removals,
    SettingChanges,
    SiteChoices,
    TaskChanges,
):
    """Each method is one transaction, and what it decides outlasts later uploads."""
