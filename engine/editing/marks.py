"""Saying how marks, questions and essays count."""

from collections.abc import Mapping

from ..errors import StudytrailError
from ..model.decisions.marks import AttemptRule, EssayRuling, Maximum, Pair, QuestionConcept
from ..model.options import ReadOptions
from .changes import Changes


class MarkChanges(Changes):
    def set_attempt_rule(self, assessment: str, rule: str | None) -> None:
        self._decide(AttemptRule(assessment, ReadOptions(attempt=rule).attempt))

    def set_maximum(self, assessment: str, maximum: float | None) -> None:
        checked = ReadOptions(max_score=maximum).max_score
        self._decide(Maximum(assessment, checked and float(checked)))

    def pair(self, test: str, pre: str, post: str) -> None:
        """Make any two assessments the pre-test and post-test of `test`."""
        if pre == post or not test.strip():
            raise StudytrailError("A pair needs a name, and two different assessments.")
        self._decide(Pair(test.strip(), (pre, post)))

    def unpair(self, test: str) -> None:
        self._decide(Pair(test, ()))

    def set_question_concept(self, assessment: str, question: str, concept: str) -> None:
        self._decide(QuestionConcept(assessment, question, concept.strip()))

    def rule_on_essay(self, student: str, test: str, phase: str, addressed: Mapping[str, bool]) -> None:
        """Say whether an essay addresses each of some concepts, whatever its words, now or when it is replaced."""
        rulings = [EssayRuling(test, phase, concept, bool(counts)) for concept, counts in addressed.items()]
        self._decide(*rulings, student=student)
