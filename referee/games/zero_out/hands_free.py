"""What Hands-free asks of the server: whether it suits a table, and what some cards would make."""

from dataclasses import dataclass

from referee.cards import Card
from referee.errors import Refusal
from referee.games.protocol import Json
from referee.games.settings import stored_rules
from referee.games.zero_out.moves import DEAL, PLAY, Sum
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.working import Worked, working
from referee.i18n.messages import _
from referee.reader import read_cards
from referee.schema.forms import some_cards


def can_be_watched(view: Json) -> bool:
    """A camera sees no hands and no minus signs, and mustn't add for players who are meant to."""
    rules = view["rules"]
    needs_players = rules["announce"] or rules["running_totals"] or rules["subtract"]
    is_under_way = view["phase"] in (DEAL, PLAY) and not view["time_called"]
    return is_under_way and rules["version"] == "regular" and not needs_players


def is_offered(view: Json, *, member: bool, in_class: bool) -> bool:
    """Whether this device may start it."""
    return can_be_watched(view) and member and not (in_class or view["restricted"])


@dataclass(frozen=True, slots=True)
class Laid:
    cards: tuple[Card, ...]
    working: Worked
    is_right: bool


def laid(view: Json, written: str, *, member: bool, in_class: bool) -> Laid:
    """The sum of cards beside the pile. It counts no miss, so only Hands-free may ask for it."""
    is_watchable = view["phase"] == PLAY and not view["counting"]
    if not (is_watchable and is_offered(view, member=member, in_class=in_class)):
        raise Refusal("forbidden", _("Hands-free can't be used at this table now."))
    rules = stored_rules(Rules, view["rules"])
    cards = some_cards(read_cards(written, rules.worth, rules.ranks))
    added = Sum(tuple(rules.worth[card] for card in cards), (), view["target"])
    is_right = added.total == added.target and len(cards) >= rules.min_cards
    return Laid(cards, working(cards, added), is_right)
