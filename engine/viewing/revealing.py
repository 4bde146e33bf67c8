"""Changing a course from a page whose names are hidden."""

from collections.abc import Callable
from dataclasses import dataclass

from ..editing.corrections import Corrections
from ..errors import StudytrailError
from ..privacy.masking import Mask


@dataclass(frozen=True)
class Revealing:
    """Corrections that take codes and stand-ins, and save what they stand for."""

    corrections: Corrections
    mask: Mask

    def __getattr__(self, name: str) -> Callable[..., object]:
        method = getattr(self.corrections, name)

        def call(*arguments: object, **options: object) -> object:
            revealed = {option: self.mask.reveal(value) for option, value in options.items()}
            try:
                return self.mask.hide(method(*self.mask.reveal(arguments), **revealed))
            except StudytrailError as error:
                error.args = self.mask.hide(error.args)
                raise

        return call
