"""What only shows once every seat's picks are known."""

from collections import Counter
from collections.abc import Iterator

from referee.cards import FACE_VALUES, Rank, rank_name, with_article
from referee.games.cards_were_dealt.state import State
from referee.games.protocol import Json
from referee.games.rulings import Names
from referee.wording import copies_of, counted, in_words


def warnings(state: State, names: Names) -> list[Json]:
    if state.veiled:
        return []
    return [*_miscounts(state), *(_unforced_discards(state, names) if state.rules.audit else ())]


def _miscounts(state: State) -> Iterator[Json]:
    rules, players = state.rules, state.players
    cards = [card for player in players for card in (*player.hand, *player.discards)]
    seen = Counter([*cards, *(player.character for player in players)])
    for card in FACE_VALUES:
        if seen[card] > rules.copies(card):
            entered = copies_of(seen[card], rank_name(card))
            has = f"only {in_words(rules.copies(card))}" if rules.copies(card) else "none"
            message = f"The table shows {entered}, and the deck has {has}."
            yield {"code": "too_many_copies", "card": card, "message": message}
    expected = sum(rules.stacks) - len(players)
    if state.share is None and len(cards) != expected:
        message = f"The piles hold {counted(len(cards), 'card')}, and there should be {expected}."
        yield {"code": "wrong_count", "message": message}


def packet(state: State, seat: int, at: int) -> list[Rank]:
    """The cards that a seat held at a pick: that pick, the next seat's next pick, and so on."""
    players, rules = state.players, state.rules
    laps = max(len(player.picks) for player in players)
    if state.share is None and all(stack % len(players) for stack in rules.stacks):
        # Packets may differ by two cards, and then the last picks can't be traced to a packet.
        laps = rules.even_share(len(players))
    holders = ((players[(seat + lap - at) % len(players)], lap) for lap in range(at, laps))
    return [p.picks[lap].card for p, lap in holders if p.in_order and lap < len(p.picks)]


def _unforced_discards(state: State, names: Names) -> Iterator[Json]:
    for seat, player in enumerate(state.players):
        for at, (card, kept) in enumerate(player.picks if player.in_order else ()):
            held = [] if kept else packet(state, seat, at)
            keepable = [c for c in held if player.role.keeps.allows(state.rules.worth(c))]
            if keepable:
                yield {
                    "code": "unforced_discard",
                    "seat": seat,
                    "pick": at + 1,
                    "packet": held,
                    "keepable": keepable,
                    "message": f"At pick {at + 1}, {names[seat]} discarded "
                    f"{with_article(rank_name(card))} but could have kept "
                    f"{with_article(rank_name(keepable[0]))}.",
                }
