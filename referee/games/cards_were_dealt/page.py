"""What the templates of The Cards We're Dealt show, worked out from the JSON view."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from referee.cards import JOKER, Rank, card_name, worth_of
from referee.games.cards_were_dealt.telling import pile_of
from referee.games.fixing import Fixable
from referee.games.protocol import Json
from referee.i18n.messages import Text, _, all_of, in_turn, ngettext

PILES = ("hand", "discards")


def ranks_in_play(ranks: Iterable[Rank], rules: Json) -> tuple[Rank, ...]:
    return tuple(rank for rank in ranks if rank != JOKER or rules["jokers"])


def character_values(values: Mapping[Rank, int], rules: Json) -> Text:
    ranks = [rank for rank in ranks_in_play(values, rules) if not rank.isdigit()]
    return in_turn(worth_of(rank, values[rank]) for rank in ranks)


def set_aside(stacks: Json) -> Text | None:
    """The cards left over from an even deal."""
    over = []
    if count := stacks["characters"]["over"]:
        over.append(ngettext("%(count)s character card", "%(count)s character cards", count))
    if count := stacks["numbers"]["over"]:
        over.append(ngettext("%(count)s number card", "%(count)s number cards", count))
    return all_of(over) if over else None


def example_score(guide: Json, rules: Json) -> int:
    """A Queen Boss's score for a hand of 8, 10 and Q."""
    queen: int = guide["values"]["Q"]
    own_card = queen if rules["character_scores"] else 0
    return 8 + 10 + queen + own_card


def pile_name(player: Json, pile: str) -> Text:
    return pile_of(player["label"], pile)


# The draft


def without_character(view: Json) -> list[int]:
    return [seat for seat, player in enumerate(view["players"]) if not player["character"]]


def has_begun(player: Json) -> bool:
    return bool(player["picked"] or player["finished"])


def yet_to_begin(view: Json) -> list[int]:
    """The seats that a shared phone may turn to unasked, since they have no secret to show.

    It asks if someone is part-way through, or after a reload their next pick would be another's.
    """
    players = view["players"]
    if any(has_begun(player) and not player["finished"] for player in players):
        return without_character(view)
    unbegun = [seat for seat, player in enumerate(players) if not has_begun(player)]
    return without_character(view) or unbegun


def still_picking(view: Json) -> Text:
    return all_of(player["label"] for player in view["players"] if not player["finished"])


def nobody_has_picked(view: Json) -> bool:
    return not any(map(has_begun, view["players"]))


def picks_left(view: Json, player: Json) -> int | None:
    return view["picks"] - player["picked"] if view["picks"] else None


def progress(view: Json, player: Json) -> str:
    """How far a seat has got, and once every pile is turned up, its score."""
    steals_are_open = view["phase"] == "powers" and view["rules"]["steals"] == "open"
    if steals_are_open or view["results"]:
        return str(player["score"])
    if player["finished"]:
        return "✓"
    return f"{player['picked']}/{view['picks']}" if view["picks"] else str(player["picked"])


# Powers


def uses_left(player: Json) -> list[str]:
    """The kinds of move that a player's power still allows."""
    left = {"steal": player["takes_left"], "remove": player["removes_left"]}
    return [kind for kind, count in left.items() if count > 0]


def reminder(player: Json) -> Text | None:
    """What a player's power still allows. None if the power's own description says that."""
    takes = player["takes_left"]
    if takes == 0:
        return _("Now remove one.")
    if takes == player["role"]["takes"]:
        return None
    return ngettext("%(count)s card to take.", "%(count)s cards to take.", takes)


def piles_in_reach(view: Json) -> list[tuple[Json, Text]]:
    """For a blind pull: the fields that name each pile, and its name."""
    turn = view["turn"]
    return [
        ({"from": source, "pile": pile}, pile_name(owner, pile))
        for source, owner in enumerate(view["players"])
        for pile in view["players"][turn]["role"]["reaches"]
        if (source, pile) != (turn, "hand")
    ]


@dataclass(frozen=True, slots=True)
class PileCard:
    """All the copies of one rank in a pile. A lit card is one that the power may take."""

    rank: Rank
    copies: int
    lit: bool
    name: Text
    action: Json | None  # what a tap on it sends


def pile_cards(view: Json, kind: str, source: int, pile: str, *, member: bool) -> list[PileCard]:
    owner = view["players"][source]
    lit = {
        use["card"]
        for use in view["legal"]
        if use["from"] == source and use["pile"] == pile and use["type"] == kind
    }
    tappable = member and (kind, pile) != ("remove", "discards")
    cards = []
    for rank, copies in Counter(owner[pile]).items():
        name, action = _copies_name(rank, copies), None
        if tappable:
            action = {"type": kind, "seat": "actor", "from": source, "pile": pile, "card": rank}
            name = _move_name(kind, pile, name, owner["label"])
            if rank not in lit:
                name = _("%(move)s, not allowed", move=name)
        cards.append(PileCard(rank, copies, rank in lit, name, action))
    return cards


def _copies_name(rank: Rank, copies: int) -> Text:
    card = card_name(rank)
    if copies == 1:
        return card
    return ngettext(
        "%(card)s (%(count)s of them)", "%(card)s (%(count)s of them)", copies, card=card
    )


def _move_name(kind: str, pile: str, card: Text, owner: str) -> Text:
    if kind == "remove":
        return _("Remove %(card)s from %(name)s's hand", card=card, name=owner)
    if pile == "hand":
        return _("Take %(card)s from %(name)s's hand", card=card, name=owner)
    return _("Take %(card)s from %(name)s's discards", card=card, name=owner)


def changed_scores(view: Json, option: Json) -> list[tuple[Json, int]]:
    """Each player whose score a move would change, and the score after it."""
    pairs = zip(view["players"], option["scores"], strict=True)
    return [(player, score) for player, score in pairs if score != player["score"]]


def lead(points: int) -> Text:
    if points > 0:
        return ngettext("%(count)s ahead", "%(count)s ahead", points)
    if points < 0:
        return ngettext("%(count)s behind", "%(count)s behind", -points)
    return _("level")


# Mending


def fixable(action: Json) -> Fixable | None:
    if "card" in action:
        return Fixable("card", [action["card"]], single=True)
    if "cards" not in action:
        return None
    is_one_pick = action["type"] == "pick" and len(action["cards"]) == 1
    return Fixable("cards", action["cards"], single=is_one_pick)
