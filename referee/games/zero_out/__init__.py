"""Zero Out: be the first to discard every card, in sums that match the top one."""

from collections.abc import Sequence
from types import MappingProxyType

from referee.fields import Fields
from referee.games.protocol import SCORED, Game, Json, Seats, Shuffle
from referee.games.rulings import Names, Result, Ruling, Told, from_dealers_left
from referee.games.zero_out import coach, moves, settings, view
from referee.games.zero_out.judge import judge
from referee.games.zero_out.moves import Action, Discard, Draw, Facts
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.simulation import simulate
from referee.games.zero_out.state import State, apply
from referee.wording import counted


class ZeroOut(Game[Rules, State, Action, Facts]):
    key = "zero-out"
    title = "Zero Out"
    tagline = "Add black and red cards to match the top one. First to empty their hand wins."
    most_players = 2 * settings.SEATS_PER_DECK
    rules_type = Rules
    facts_type = Facts
    presets = settings.PRESETS
    phases = MappingProxyType(
        {
            "deal": ("deal",),
            "discard": ("play",),
            "draw": ("play",),
            "end": ("play",),
            "lap": ("play", SCORED),
            "set": ("play", SCORED),
        }
    )
    wrong_phase = MappingProxyType(
        {
            "deal": "The cards haven't been dealt yet. Enter the deal first.",
            "play": "A game is being played. Finish it, or undo the deal.",
            SCORED: "This game is over. Start the next one, or undo the last move.",
        }
    )
    coached = ("discards", "misses", "hints", coach.SIGN, coach.FACE, coach.OTHER)
    simulated = True

    def settle(self, rules: Rules, players: int) -> Rules:
        settings.check(rules, players)
        return rules

    def start(self, rules: Rules, players: int, dealer: int) -> State:
        return State(rules, dealer, (0,) * players)

    def read(self, state: State, kind: str, fields: Fields) -> Action:
        return moves.read(state.rules, len(state.counts), kind, fields)

    def judge(self, state: State, action: Action, names: Names) -> Ruling[Facts]:
        return judge(state, action, names)

    def apply(self, state: State, facts: Facts) -> State:
        return apply(state, facts)

    def after_miss(self, state: State, facts: Facts) -> State:
        # The seat may not be on turn yet: forgotten draws sent with a miss are not kept.
        if isinstance(facts.action, Discard) and state.rules.wrong_sum == "draw":
            return state._replace(owes_draw=facts.action.seat)
        return state

    def mover(self, action: Action) -> int | None:
        catches_up = isinstance(action, Discard | Draw) and action.forgot
        return None if catches_up else super().mover(action)

    def results(self, state: State) -> list[Result]:
        return [
            Result(
                int(seat in state.winners),
                seat in state.winners,
                f"{counted(count, 'card')} left" if count else "Out of cards",
            )
            for seat, count in enumerate(state.counts)
        ]

    def next_dealer(self, state: State) -> int:
        order = from_dealers_left(state.dealer, len(state.counts))
        return next(seat for seat in order if seat in state.winners)

    def time_limit(self, state: State) -> int | None:
        return state.rules.minutes if state.phase == "play" else None

    def view(self, state: State, seats: Seats, names: Names) -> Json:
        return view.view(state)

    def tell(self, state: State, facts: Facts, names: Names, *, openly: bool) -> Told:
        return view.tell(facts, names)

    def tell_miss(self, state: State, facts: Facts, names: Names) -> Told:
        return view.tell_miss(facts, names)

    def summary(self, state: State, seats: Seats | None, names: Names) -> dict[str, str]:
        return view.summary(state, names)

    def guide(self, rules: Rules, players: int) -> Json:
        return {"example": coach.example(rules)}

    def hint(self, state: State, fields: Fields, names: Names) -> Json:
        return coach.hint(state, fields)

    def tally(self, facts: Facts, *, missed: bool) -> Sequence[str]:
        if not (isinstance(facts.action, Discard) and facts.sum):
            return ()
        return ("misses", coach.cause_of_miss(facts.action, facts.sum)) if missed else ("discards",)

    def simulate(self, rules: Rules, players: int, shuffle: Shuffle) -> int | None:
        return simulate(rules, players, shuffle)
