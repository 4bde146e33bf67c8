"""Simulated students. Their hidden traits drive what they do; the engine never sees them."""

from dataclasses import dataclass
from random import Random

_GIVEN = """
Amara Bao Carmen Dev Elif Farid Greta Hana Idris Jonas Kofi Lena Mateo Nadia Omar Priya Quinn Rosa Sami
Tomas Uma Viktor Wen Ximena Yusuf Zara Anton Bea Cyrus Dara Emil Freya Goran Hiro Ines Jude Kira Luca
Mina Noor
""".split()
_FAMILY = """
Alder Brandt Castell Dunmore Eze Farrow Galvez Holm Ishida Jarvik Kade Lindo Marsh Nakos Oyelar Pike
Quarles Renner Sato Thorne Ulven Varga Wexley Yun Zeller Abara Bellin Corvo Drake Ellery Fontan Gupta
Hale Iwu Jansen Kovac Lark Moreau Nyberg Okoro Petrov
""".split()
SECTIONS = ("Monday lab", "Thursday lab")


@dataclass(frozen=True)
class Learner:
    """Traits run from 0 to 1. `stops_after` is how many assignments they start."""

    id: str
    name: str
    section: str
    planning: float
    ability: float
    diligence: float
    follows_course: bool
    stops_after: int
    leaves: bool


def make_learners(count: int, random: Random) -> list[Learner]:
    """In every forty, one never starts, three drift away, and one of those leaves."""
    learners = []
    for number in range(count):
        planning = random.betavariate(1.6, 1.4)
        learners.append(
            Learner(
                id=f"s{number + 1:03}",
                name=f"{_GIVEN[number % len(_GIVEN)]} {_FAMILY[number * 7 % len(_FAMILY)]}",
                section=SECTIONS[number % 2],
                planning=planning,
                ability=0.35 * planning + 0.65 * random.betavariate(2.2, 1.5),
                diligence=random.betavariate(5, 1.5),
                follows_course=random.random() < 0.4,
                stops_after={8: 3, 17: 0, 22: 4, 31: 2}.get(number % 40, 5),
                leaves=number % 40 == 31,
            )
        )
    return learners
