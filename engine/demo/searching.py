"""A simulated student working through an assignment: searching, reading and coding."""

import datetime as dt
from random import Random
from typing import NamedTuple

from .learners import Learner
from .syllabus import Assignment, Step, syllabus

Row = dict[str, object]

_GOOD_SITE = "docs.example.org"
_OTHER_SITES = ("answers.example.com", "blog.example.net", "video.example.com/watch")
_PADDING = ("python {}", "{} python", "{} example", "{} not working", "how to {}")


class _Attempt(NamedTuple):
    """A search for a step, and whether it finds the answer."""

    wording: str
    finds: bool


def resource_id(concept: str, form: str) -> str:
    return f"{concept.lower().replace(' ', '-')}-{form}"


class Work:
    """One student's rows for one assignment.

    Each query's `need` and `step` are what tasks and subtasks should recover.
    """

    def __init__(self, learner: Learner, assignment: Assignment, random: Random) -> None:
        self.learner = learner
        self.assignment = assignment
        self.random = random
        self.rows: list[Row] = []
        self._code: list[str] = []
        self._clock = assignment.start

    def do(self) -> list[Row]:
        learner = self.learner
        random = self.random
        needs = [need for need in self.assignment.needs if random.random() > 0.22 * learner.ability]
        sittings = 3 if random.random() < learner.diligence else 2
        days = sorted(random.sample(range(12), sittings))
        for sitting, day in enumerate(days):
            self._clock = self.assignment.start + dt.timedelta(days=day, hours=random.uniform(9, 21))
            todays = needs[sitting * len(needs) // len(days) : (sitting + 1) * len(needs) // len(days)]
            self._study([step for need in todays for step in need])
            self._work_through(todays)
        return self.rows

    def _study(self, steps: list[Step]) -> None:
        for concept in dict.fromkeys(step.concept for step in steps):
            for form, chance, seconds in (("notes", 0.6, 300), ("video", 0.35, 480), ("diagram", 0.2, 60)):
                if self.random.random() < chance * self.learner.diligence:
                    stay = round(seconds * self.random.uniform(0.4, 1.5))
                    self._add("view", stay, resource=resource_id(concept, form), seconds=stay)

    def _work_through(self, needs: list[list[Step]]) -> None:
        """A poor planner drops one need for another halfway."""
        pending = [
            [(step, attempt, need[0].page) for step in need for attempt in self._attempts(step)]
            for need in needs
        ]
        while pending:
            if len(pending) > 1 and self.random.random() < 0.45 * (1 - self.learner.planning) ** 2:
                pending.reverse()
            step, attempt, need = pending[0].pop(0)
            self._search(step, attempt, need)
            pending = [moves for moves in pending if moves]

    def _attempts(self, step: Step) -> list[_Attempt]:
        """A step's searches run from vague to exact, and a good planner moves along them."""
        learner = self.learner
        random = self.random
        exactness = 1 if random.random() < 0.25 + 0.75 * learner.planning else 0
        success = (0.25 + 0.45 * learner.planning + 0.3 * learner.ability) * (0.55 if step.hard else 1)
        finds = random.random() < success * (0.5 + exactness / 2)
        attempts = [_Attempt(step.searches[exactness], finds)]
        while not finds and len(attempts) < 6:
            if exactness < 2 and random.random() < 0.3 + 0.7 * learner.planning:
                exactness += 1
                wording = step.searches[exactness]
            else:
                padding = random.choice(("{}", "{}", *_PADDING))
                wording = padding.format(step.searches[exactness].replace("python", "").strip())
            finds = random.random() < success * (0.5 + exactness * 0.35)
            attempts.append(_Attempt(wording, finds))
        if learner.follows_course and random.random() < 0.5:
            group = next(concepts for concepts in syllabus().concepts.values() if step.concept in concepts)
            neighbour = random.choice(sorted(group.keys() - {step.concept}))
            attempts.append(_Attempt(f"python {step.concept} and {neighbour}", finds=False))
        return attempts

    def _search(self, step: Step, attempt: _Attempt, need: str) -> None:
        wording, finds = attempt
        learner = self.learner
        random = self.random
        self._add("query", 1, text=self._typed(wording), need=need, step=step.page)
        self._add("result", random.uniform(4, 20), text=step.says, url=step.url(_GOOD_SITE), title=step.page)
        for site in random.sample(_OTHER_SITES, random.choice((0, 1, 1, 2))):
            self._read(step, site, random.uniform(5, 22 + 30 * learner.planning))
        if finds:
            self._read(step, _GOOD_SITE, random.lognormvariate(3.3 + 1.5 * learner.planning, 0.5))
            self._code.append(step.code)
        chance_to_run = 0.6 + 0.4 * learner.planning if finds else 0.2
        if random.random() < chance_to_run:
            self._clock += dt.timedelta(seconds=random.uniform(60, 300))
            unfinished = step.code[: len(step.code) * 2 // 3]
            code = "\n".join(self._code if finds else [*self._code, unfinished])
            self._add(
                "snapshot",
                random.uniform(20, 200),
                text=code,
                title=self.assignment.file,
                status=int(not finds),
            )

    def _read(self, step: Step, site: str, seconds: float) -> None:
        title = step.page if site == _GOOD_SITE else f"{step.page} ({site.partition('.')[0]})"
        self._add("click", seconds + 3, url=step.url(site), title=title, seconds=round(seconds))

    def _typed(self, wording: str) -> str:
        at = self.random.randrange(1, len(wording) - 1)
        return wording[:at] + wording[at + 1 :] if self.random.random() < 0.06 else wording

    def _add(self, action: str, lasts: float, **details: object) -> None:
        when = self._clock.isoformat(" ", "seconds")
        self.rows.append(
            {"student": self.learner.id, "time": when, "action": action, "assignment": self.assignment.name}
            | details
        )
        self._clock += dt.timedelta(seconds=lasts)
