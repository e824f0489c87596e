"""Traits whose values live elsewhere, so that observers can be told later, under no lock."""

from collections.abc import Callable
from typing import Any, TypeVar

import traitlets
from traitlets.utils.bunch import Bunch

Value = TypeVar("Value")


class Derived(traitlets.TraitType[Value, Value]):
    """A read-only trait that asks a function of its owner. `announce` tells of its changes."""

    def __init__(self, read: Callable[[Any], Value]) -> None:
        super().__init__(read_only=True)
        self._read = read

    def get(self, obj: Any, cls: Any = None) -> Value:
        return self._read(obj)

    def set(self, obj: Any, value: Value) -> None:
        """`hold_trait_notifications` sets each trait again as it ends."""


def announce(owner: traitlets.HasTraits, name: str, old: object, new: object) -> None:
    if old != new:
        owner.notify_change(Bunch(name=name, old=old, new=new, owner=owner, type="change"))
