"""A table's level: its own deck and way of playing, in place of the class's.

A level replaces every setting that one of the game's presets sets, and any other that it lists.
The rest, such as the length of a match, come from the class. `overrules` always does.
A form sends the deck and the way of playing as a JSON object each, with any name in `called`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.games.presets import deck_settings, play_settings
from referee.games.protocol import AnyGame, Json
from referee.games.settings import differences, read_rules
from referee.i18n.messages import Words, _
from referee.schema import outside_json
from referee.schema.names import read_name

Chosen = Mapping[str, Any]  # the house rules that differ from the defaults

_ALWAYS_THE_CLASS = "overrules"
_NAME = "called"
_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class Named:
    """A level that the teacher has named. A class's register stores it."""

    game: str
    name: str
    rules: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Offered:
    name: Words | str
    value: str  # what a form sends for it
    is_current: bool


def rules_at(game: AnyGame, of_class: Chosen, values: Sequence[str]) -> Json:
    """A table's house rules at the level that a form sent. With none, they are the class's."""
    if not any(values):
        return dict(of_class)
    level: Json = {}
    for value in filter(None, values):
        level |= _read(game, value)[1]
    return _within(game, of_class, level)


def with_names(game: AnyGame, known: Iterable[Named], values: Iterable[str]) -> tuple[Named, ...]:
    """The named levels that a class knows, with any that a form has just sent."""
    named = {(level.game, level.name): level for level in known}
    for name, rules in (_read(game, value) for value in values if value):
        if name:
            named.pop((game.key, name), None)
            named[game.key, name] = Named(game.key, name, rules)
    return tuple(named.values())[-_MOST_NAMED:]


def decks(game: AnyGame, of_class: Chosen, of_table: Chosen) -> list[Offered]:
    """The decks on offer, without repeats: the class's, the presets' and the table's own."""
    keys = deck_settings(game)
    offered: list[tuple[Words, Chosen]] = [(_("Same as the class"), of_class)]
    offered.append((_("The usual deck"), {}))
    offered += [(preset.name, preset.rules) for preset in game.presets]
    offered.append((_("This table's own deck"), of_table))
    options: dict[str, Offered] = {}
    current = _as_value(_only(keys, of_table))
    for name, rules in offered:
        value = _as_value(_only(keys, rules))
        options.setdefault(value, Offered(name, value, value == current))
    return list(options.values())


def ways(
    game: AnyGame, of_class: Chosen, of_table: Chosen, named: Sequence[Named] = ()
) -> list[Offered]:
    """The ways of playing on offer: the class's, named levels, presets and the table's own."""
    deck = _only(deck_settings(game), of_table)

    def without_deck(rules: Chosen) -> Json:
        return _only(rules.keys() - deck_settings(game) - {_ALWAYS_THE_CLASS}, rules)

    def result(rules: Chosen) -> str:
        """A key for comparing levels. It ignores what a large table needs, such as two decks."""
        found = _within(game, of_class, deck | _only(rules.keys() - {_NAME}, rules))
        return _as_value(_only(found.keys() - game.rules_needed(game.most_players).keys(), found))

    offered: list[tuple[Words | str, Json]] = [(_("Same as the class"), without_deck(of_class))]
    offered += [
        (level.name, level.rules | {_NAME: level.name})
        for level in reversed(named)
        if level.game == game.key
    ]
    offered += [(preset.name, without_deck(preset.rules)) for preset in game.presets]
    offered.append((_("This table's own rules"), without_deck(of_table)))
    options: dict[str, Offered] = {}
    current = result(without_deck(of_table))
    for name, rules in offered:
        options.setdefault(result(rules), Offered(name, _as_value(rules), result(rules) == current))
    return list(options.values())


def name_of(
    game: AnyGame, of_class: Chosen, of_table: Chosen, named: Sequence[Named] = ()
) -> Words | str | None:
    """The name of a table's level, or None if it plays as its class does."""
    deck = _current_if_own(decks(game, of_class, of_table))
    way = _current_if_own(ways(game, of_class, of_table, named))
    if way is None:
        return deck.name if deck else None
    if deck is None or deck_settings(game) & json.loads(way.value).keys():
        return way.name
    return _("%(deck)s, %(level)s", deck=deck.name, level=way.name)


def _current_if_own(options: Sequence[Offered]) -> Offered | None:
    return next((option for option in options[1:] if option.is_current), None)


def _read(game: AnyGame, value: str) -> tuple[str | None, Json]:
    asked, name = outside_json.parse(value), None
    if isinstance(asked, dict):
        asked.pop(_ALWAYS_THE_CLASS, None)
        name = read_name(asked.pop(_NAME)) if _NAME in asked else None
    return name, differences(read_rules(game.rules_type, asked))


def _within(game: AnyGame, of_class: Chosen, level: Json) -> Json:
    decided = (deck_settings(game) | play_settings(game)) - {_ALWAYS_THE_CLASS}
    return _only(of_class.keys() - decided, of_class) | level


def _only(keys: set[str], rules: Chosen) -> Json:
    return {key: value for key, value in rules.items() if key in keys}


def _as_value(rules: Chosen) -> str:
    return json.dumps(dict(rules), separators=(",", ":"), sort_keys=True)
