"""Kinds of house rule.

A game declares each setting once, as an annotated field of its rules. The form, the validation
and the description all derive from that.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar, get_args

from referee.cards import FACE_VALUES, RANKS
from referee.errors import Refusal
from referee.reader import read_ranks
from referee.wording import listed, quoted

R = TypeVar("R")


@dataclass(frozen=True)
class Setting(ABC):
    widget: ClassVar[str]
    label: str
    help: str

    @abstractmethod
    def read(self, raw: object) -> object:
        """The value in its plain form, or a `bad_rules` refusal."""

    @abstractmethod
    def describe(self, value: Any) -> str: ...

    def refuse(self, wanted: str) -> Refusal:
        return Refusal("bad_rules", f"“{self.label}” must be {wanted}.")


@dataclass(frozen=True)
class Choice(Setting):
    widget = "choice"
    options: Mapping[str, str]

    def read(self, raw: object) -> str:
        value = re.sub(r"[ -]", "_", str(raw).strip().lower())
        if value not in self.options:
            raise self.refuse(listed(self.options, "or"))
        return value

    def describe(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Switch(Setting):
    widget = "switch"

    def read(self, raw: object) -> bool:
        if not isinstance(raw, bool):
            raise self.refuse("true or false")
        return raw

    def describe(self, value: bool) -> str:
        return "On" if value else "Off"


@dataclass(frozen=True)
class Number(Setting):
    widget = "number"
    low: int
    high: int
    unset: str | None = None  # what no number means, where that is allowed

    def read(self, raw: object) -> int | None:
        if raw is None and self.unset:
            return None
        if type(raw) is not int or not self.low <= raw <= self.high:
            raise self.refuse(f"a whole number from {self.low} to {self.high}")
        return raw

    def describe(self, value: int | None) -> str:
        return str(self.unset if value is None else value)


@dataclass(frozen=True)
class Ranks(Setting):
    widget = "ranks"
    ranks: Sequence[str] = RANKS

    def read(self, raw: object) -> tuple[str, ...]:
        wanted = "some of the ranks from A to K"
        span = re.split(r"\s*(?:[-‐-―−]|\.\.|\bto\b)\s*", raw) if isinstance(raw, str) else []
        chosen = _read_ranks(span if len(span) == 2 else raw, self.refuse(wanted))
        if not set(chosen) <= set(self.ranks) or (len(span) == 2 and len(chosen) != 2):
            raise self.refuse(wanted)
        if len(span) == 2:
            low, high = sorted(map(self.ranks.index, chosen))
            chosen = tuple(self.ranks[low : high + 1])
        return tuple(rank for rank in self.ranks if rank in chosen)

    def describe(self, value: Sequence[str]) -> str:
        first = self.ranks.index(value[0])
        unbroken = tuple(value) == tuple(self.ranks[first : first + len(value)])
        return f"{value[0]} to {value[-1]}" if unbroken and len(value) > 2 else listed(value)


@dataclass(frozen=True)
class Values(Setting):
    widget = "values"
    ranks: Sequence[str]
    low: int
    high: int

    def usual(self, rank: str) -> int:
        return FACE_VALUES[rank]

    def read(self, raw: object) -> dict[str, int]:
        refusal = self.refuse(f"{self.low} to {self.high}, for {listed(self.ranks, 'or')}")
        if not isinstance(raw, dict):
            raise refusal
        values: dict[str, int] = {}
        for name, value in raw.items():
            rank, *others = _read_ranks(name, refusal)
            if others or rank not in self.ranks or values.setdefault(rank, value) != value:
                raise refusal
            if type(value) is not int or not self.low <= value <= self.high:
                raise refusal
        return {rank: values[rank] for rank in self.ranks if rank in values}

    def describe(self, value: Mapping[str, int]) -> str:
        return listed(f"{rank} = {worth}" for rank, worth in value.items()) or "The usual ones"


def _read_ranks(raw: object, refusal: Refusal) -> tuple[str, ...]:
    try:
        ranks = read_ranks(raw)
    except Refusal:
        raise refusal from None
    if not ranks:
        raise refusal
    return ranks


def settings_of(rules_type: Any) -> dict[str, Setting]:
    return {field.name: get_args(field.type)[1] for field in fields(rules_type)}


def read_rules(rules_type: type[R], chosen: object) -> R:
    """Rules from JSON. A setting that is absent or null has its default."""
    if not isinstance(chosen, dict):
        raise Refusal("bad_rules", "“rules” must be an object of settings.")
    settings = settings_of(rules_type)
    for key in chosen:
        if key not in settings:
            raise Refusal("bad_rules", f"This game has no setting called {quoted(key)}.")
    given = {key: raw for key, raw in chosen.items() if raw is not None}
    return rules_type(**{key: settings[key].read(raw) for key, raw in given.items()})


def rules_json(rules: Any) -> dict[str, Any]:
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items()}


def differences(rules: Any) -> dict[str, Any]:
    """The settings that differ from the defaults."""
    defaults = rules_json(type(rules)())
    return {key: value for key, value in rules_json(rules).items() if value != defaults[key]}


def describe(rules: Any) -> list[tuple[str, str]]:
    """A label and a value for each house rule in force."""
    settings = settings_of(type(rules))
    changed = differences(rules)
    return [(settings[key].label, settings[key].describe(v)) for key, v in changed.items()]
