"""A whole game between players who discard all that they can find, through the real rules."""

from dataclasses import replace

from referee.games.pages import Shuffle
from referee.games.rulings import SCORED
from referee.games.zero_out.judging.judge import follow, judge
from referee.games.zero_out.judging.rules import next_drawing
from referee.games.zero_out.judging.solver import arrange, solve
from referee.games.zero_out.moves import Action, Deal, Discard, Draw
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.state import State, apply, with_outcome

STALLED_AFTER = 400
_NO_EFFECT = (
    *("version", "count_cards", "announce", "running_totals", "wrong_sum", "hints"),
    *("minutes", "rounds", "play_to", "overrules"),
)


def for_trials(rules: Rules) -> Rules:
    """Trial players never miss or ask for help, and play one round with every card counted."""
    return replace(rules, **{key: getattr(Rules, key) for key in _NO_EFFECT})


def simulate(rules: Rules, players: int, shuffle: Shuffle, finds: int | None = None) -> int | None:
    """The number of turns, or None if the game stalled."""
    rules = for_trials(rules)
    deck = rules.deck()
    shuffle(deck)
    hands = [[deck.pop() for _ in range(rules.hand_size)] for _ in range(players)]
    names = [""] * players

    def play(state: State, action: Action) -> State:
        ruling = judge(state, action, names)
        assert not ruling.fouls, ruling.fouls
        return with_outcome(apply(state, ruling.facts), follow(state, ruling.facts))

    state = play(State(rules, 0, (0,) * players), Deal(deck.pop()))
    passes = 0
    for turn in range(1, STALLED_AFTER + 1):
        seat = state.turn
        assert seat is not None
        hand = hands[seat]
        if best := solve(state, hand, finds):
            cards, minus = arrange(hand, best)
            for card in cards:
                hand.remove(card)
            state = play(state, Discard(cards, state.target, minus, seat=seat))
            passes = 0
        else:
            drawing = next_drawing(state, seat, None)
            if drawing.reshuffled:
                deck = list(state.pile[:-1])
                shuffle(deck)
            if drawing.empty:
                passes += 1
            else:
                hand.append(deck.pop())
            state = play(state, Draw(seat))
        if state.phase == SCORED:
            return turn
        if passes == players:
            break
    return None
