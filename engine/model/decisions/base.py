"""What every kind of decision has: its encoding, its subject, and what it affects."""

import json
from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, ClassVar, Self

_KINDS: dict[str, type["Decision"]] = {}


@dataclass(frozen=True)
class Decision:
    """A kind's name and fields are part of the store's format. A new field needs a default, or a migration."""

    kind: ClassVar[str]
    # The fields of `CourseData` that it changes. The analyses that take one of them are what it affects.
    affects: ClassVar[tuple[str, ...]]
    # When its student is split in two, it goes with the part that has rows in this table of uploads.
    rests_on: ClassVar[str | None] = None
    # Or it goes with both parts, where it can only ever apply to the right one's rows.
    is_shared_by_a_split: ClassVar[bool] = False
    # Fields that hold digests or addresses, in which erasing must change nothing.
    verbatim: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        _KINDS[cls.kind] = cls

    @property
    def subject(self) -> Hashable:
        """A later decision of this kind, about the same student and subject, overrules this one."""
        return None

    def described(self) -> str:
        """For the list of changes, which names the student beside it."""
        raise NotImplementedError

    def encoded(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def with_text(self, rewrite: Callable[[str], str]) -> Self:
        typed = [field.name for field in fields(self) if field.name not in self.verbatim]
        return replace(self, **{name: rewritten_texts(getattr(self, name), rewrite) for name in typed})


def decoded(kind: str, body: str) -> Decision:
    return _KINDS[kind](**_with_tuples(json.loads(body)))


def every_kind() -> list[type[Decision]]:
    return list(_KINDS.values())


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_tuples(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return tuple(map(_with_tuples, value))
    return value


def rewritten_texts(value: Any, rewrite: Callable[[str], str]) -> Any:
    """Every text in a value of the kinds that JSON has."""
    if isinstance(value, dict):
        return {name: rewritten_texts(inner, rewrite) for name, inner in value.items()}
    if isinstance(value, tuple | list):
        return tuple(rewritten_texts(inner, rewrite) for inner in value)
    return rewrite(value) if isinstance(value, str) else value
