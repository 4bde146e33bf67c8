"""Decisions on how marks, questions and essays count."""

from dataclasses import dataclass

from .base import Decision


@dataclass(frozen=True)
class AttemptRule(Decision):
    kind = "attempt rule"
    affects = ("marking",)

    assessment: str
    rule: str | None

    @property
    def subject(self) -> str:
        return self.assessment

    def described(self) -> str:
        return f"In {self.assessment}, the {self.rule or 'usual'} attempt counts"


@dataclass(frozen=True)
class Maximum(Decision):
    kind = "maximum"
    affects = ("marking",)

    assessment: str
    maximum: float | None

    @property
    def subject(self) -> str:
        return self.assessment

    def described(self) -> str:
        out_of = "what its file says" if self.maximum is None else f"{self.maximum:g}"
        return f"{self.assessment} is out of {out_of}"


@dataclass(frozen=True)
class Pair(Decision):
    """`halves` are the pre-test and the post-test, or nothing to part a pair that was found by its names."""

    kind = "pair"
    affects = ("marking",)

    test: str
    halves: tuple[str, ...]

    @property
    def subject(self) -> str:
        return self.test

    def described(self) -> str:
        if not self.halves:
            return f"Unpaired {self.test}"
        return f"Paired {' with '.join(self.halves)}, as {self.test}"


@dataclass(frozen=True)
class QuestionConcept(Decision):
    kind = "question concept"
    affects = ("question_concepts",)

    assessment: str
    question: str
    concept: str

    @property
    def subject(self) -> tuple[str, str]:
        return self.assessment, self.question

    def described(self) -> str:
        return f"In {self.assessment}, {self.question} tests {self.concept or 'no concept'}"


@dataclass(frozen=True)
class EssayRuling(Decision):
    kind = "essay ruling"
    affects = ("essay_rulings",)
    rests_on = "essays"

    test: str
    phase: str
    concept: str
    is_addressed: bool

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.test, self.phase, self.concept

    def described(self) -> str:
        when = "before" if self.phase == "pre" else "after"
        verb = "addresses" if self.is_addressed else "does not address"
        return f"The essay {when} ({self.test}) {verb} {self.concept}"
