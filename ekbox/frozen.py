"""Frozen dataclasses that cost nothing to define.

The standard decorator compiles six methods for each class, and for ekbox's classes that took half
as long as importing all its libraries. This one shares the methods. Type checkers are shown the
standard one, so they still check every field.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

__all__ = ["dataclass", "replace"]


def _init(self: Any, *values: Any, **named: Any) -> None:
    given = dict(zip(self._names, values, strict=False), **named)
    fields = self._defaults | given
    if len(given) != len(values) + len(named) or fields.keys() != self._names.keys():
        raise TypeError(f"{type(self).__name__} takes the fields {', '.join(self._names)}")
    self.__dict__.update(fields)


def _equal(self: Any, other: Any) -> bool:
    return self is other or (type(self) is type(other) and self._key(self) == self._key(other))


def _hash(self: Any) -> int:
    return hash(self._key(self))


def _repr(self: Any) -> str:
    fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._names)
    return f"{type(self).__name__}({fields})"


def _refuse(self: Any, name: str, *_: Any) -> None:
    raise AttributeError(f"{type(self).__name__} is frozen, so {name} cannot be changed")


def _freeze(cls: Any) -> Any:
    own = [name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind)]
    cls._names = getattr(cls, "_names", {}) | dict.fromkeys(own)
    cls._defaults = {name: getattr(cls, name) for name in cls._names if hasattr(cls, name)}
    cls._key = attrgetter("__class__", *cls._names)
    cls.__init__, cls.__eq__, cls.__hash__, cls.__repr__ = _init, _equal, _hash, _repr
    cls.__setattr__ = cls.__delattr__ = _refuse
    return cls


if TYPE_CHECKING:
    from dataclasses import dataclass, replace
else:

    def dataclass(*, frozen: bool, kw_only: bool = False) -> Callable[[Any], Any]:
        """`kw_only` is left to the type checker."""
        assert frozen, "use the standard dataclass for a class that changes"
        return _freeze

    def replace(value: Any, /, **changes: Any) -> Any:
        if not changes.keys() <= value._names.keys():
            raise TypeError(f"{type(value).__name__} has not all of {', '.join(changes)}")
        # Only the fields are copied: cached properties must be worked out again.
        fields, copy = value.__dict__, object.__new__(type(value))
        copy.__dict__.update({name: fields[name] for name in value._names}, **changes)
        return copy
