"""What Zero Out's templates show, worked out from the JSON view."""

from dataclasses import dataclass

from referee.cards import FACE_VALUES, worth_of
from referee.games.fixing import Fixable
from referee.games.protocol import Json
from referee.games.rulings import Need
from referee.games.settings import stored_rules
from referee.games.zero_out.hands_free import can_be_watched as can_be_watched
from referee.games.zero_out.hands_free import is_offered as is_offered
from referee.games.zero_out.hands_free import laid as laid
from referee.games.zero_out.judging import totals
from referee.games.zero_out.judging.reading import with_total_apart
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.show.jumps import number_line as number_line
from referee.i18n.messages import Text, _, ngettext, signed
from referee.reader import read_cards
from referee.schema.fields import Fields

# The fouls that the board shows after a miss, which are all that its Overrule may accept.
FOULS_OF_A_MISS = ("step_wrong", "said_wrong", "wrong_sum", "must_draw")


def standing(view: Json, seat: int) -> Text:
    """The line under a player's name."""
    player = view["players"][seat]
    if view["top"] and view["counting"]:
        return ngettext("%(count)s card", "%(count)s cards", player["cards"])
    if seat == view["dealer"] and not view["top"]:
        return _("deals")
    return ngettext("%(count)s won", "%(count)s won", player["total"])


def about_drawing(view: Json) -> Text:
    if view["must_draw"]:
        return _("Draw a card this time")
    if view["draw_pile"]:
        return ngettext("%(count)s to draw", "%(count)s to draw", view["draw_pile"])
    if view["rules"]["empty_deck"] == "end":
        return _("The next draw ends it")
    return _("Reshuffle to draw") if view["under_top"] else _("No card to draw")


def someone_is_out(view: Json) -> bool:
    return any(player["cards"] == 0 for player in view["players"])


@dataclass(frozen=True, slots=True)
class Verdict:
    """The latest discard or miss, with its sum worked out."""

    entry: int
    working: Json
    ruling: Text
    look: str  # its class in the style sheet


def verdict(view: Json) -> Verdict | None:
    last = view["recent"][0] if view["recent"] else None
    if not last or not last["working"]:
        return None
    look = "miss" if last["kind"] == "miss" else "overruled" if last["overruled"] else "hit"
    return Verdict(last["entry"], last["working"], _ruling(view, last["working"]), look)


def _ruling(view: Json, working: Json) -> Text:
    if (step := working.get("step")) is not None:
        return _(
            "✗ Step %(step)s makes %(total)s, not %(given)s",
            step=step + 1,
            total=signed(working["jumps"][step]["to"]),
            given=signed(working["totals"][step]),
        )
    if working["sum"] > working["target"]:
        return _("✗ %(gap)s too high", gap=working["distance"])
    if working["sum"] < working["target"]:
        return _("✗ %(gap)s too low", gap=working["distance"])
    if working["said"] not in (None, working["sum"]):
        return _("✗ Not %(total)s", total=signed(working["said"]))
    if working["seat"] is None:
        return _("✓ That's right!")
    return _("✓ %(name)s is right!", name=view["players"][working["seat"]]["short"])


def total_asked(rules: Json) -> Need | None:
    """The total that every discard must give, so that the page can ask before sending it."""
    if rules["running_totals"]:
        return totals.TOTALS
    return totals.SAID if rules["announce"] else None


def worth(rules: Json) -> dict[str, int]:
    """Each card's value, which is the first running total of a discard that begins with it."""
    return stored_rules(Rules, rules).worth


def with_cards_read(rules: Json, discard: Json) -> Json:
    """A discard as it was sent, with what was typed made into cards."""
    in_force, fields = stored_rules(Rules, rules), with_total_apart(Fields(discard))
    return fields.body | {"cards": read_cards(fields.raw("cards"), in_force.worth, in_force.ranks)}


def most_cards(rules: Json) -> int:
    """The most cards that a hand or the draw pile can hold: all but the top card."""
    return stored_rules(Rules, rules).deck_size - 1


def fixable(view: Json, action: Json) -> Fixable | None:
    face_up = view["rules"]["version"] == "face_up"
    match action["type"]:
        case "deal" if face_up:
            dealt = [card for hand in action["hands"] for card in hand]
            return Fixable("cards", [*dealt, action["top"]])
        case "deal":
            return Fixable("top", [action["top"]], single=True)
        case "discard":
            return Fixable("cards", action["cards"])
        case "draw" if face_up:
            return Fixable("card", [action["card"]] if "card" in action else [], single=True)
        case "lap" | "catch_up" if face_up:
            return Fixable("drawn", action.get("drawn", []))
    return None


def values_to_show(rules: Json) -> tuple[tuple[str, int], ...]:
    """Each rank with its worth, unless that is the number on the card."""
    worth = FACE_VALUES | rules["values"]
    return tuple((rank, worth[rank]) for rank in rules["ranks"] if str(worth[rank]) != rank)


def unobvious_values(rules: Json) -> list[Text]:
    return [worth_of(rank, worth) for rank, worth in values_to_show(rules)]
