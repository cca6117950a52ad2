"""What a game must provide. The rest of the program never asks which game it has.

A game subclasses `Game`, which is its `Rulebook` and its `Pages`. In both, only the abstract
methods and the attributes with no default are needed. A game that helps teachers adds a `Teaching`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.games.pages import Pages
from referee.games.rulebook import A, F, O, R, Rulebook, S
from referee.games.teaching import Teaching
from referee.i18n.messages import Words
from referee.schema.codec import converter, tag_of

Json = dict[str, Any]


@dataclass(frozen=True)
class Preset:
    """House rules that the builder offers under one name."""

    name: Words
    rules: Mapping[str, Any]


class Game(Rulebook[R, S, A, F, O], Pages[R, S, F]):
    key: str  # names the game in addresses, in stored tables and in `templates/games/`
    title: Words
    tagline: Words
    list_order = 100  # in the list of games, lowest first
    presets: Sequence[Preset] = ()
    teaching: Teaching[S, F] = Teaching()


AnyGame = Game[Any, Any, Any, Any, Any]


def kind_of(action: object) -> str:
    return tag_of(type(action))


def as_sent(action: object) -> Json:
    """A move as a device would send it."""
    fields: Json = converter.unstructure(action)
    return fields | {"type": kind_of(action)}


def seat_of(action: object) -> int | None:
    return getattr(action, "seat", None)
