"""Zero Out: be the first to discard every card, in sums that match the top one."""

from collections.abc import Collection, Sequence
from types import MappingProxyType

from referee.games.protocol import Game, Json
from referee.games.rulings import SCORED, Names, Piles, Ruling
from referee.games.zero_out import coach, hints, moves, settings, telling
from referee.games.zero_out.judging import judge, mending, reading, sums_only, totals
from referee.games.zero_out.moves import DEAL, PLAY, Action, Discard, Draw, End, Facts
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.show import after_round, view
from referee.games.zero_out.show.highlights import highlights
from referee.games.zero_out.show.view import ADDS
from referee.games.zero_out.simulation import for_trials, simulate
from referee.games.zero_out.state import Outcome, State, apply, known_cards, with_outcome
from referee.i18n.messages import Words, _, ngettext
from referee.reader import read_cards
from referee.schema.fields import Fields, missing_field
from referee.schema.forms import read_form


class ZeroOut(Game[Rules, State, Action, Facts, Outcome]):
    key = "zero-out"
    title = _("Zero Out")
    tagline = _("Add black and red cards to match the top one. First to empty their hand wins.")
    list_order = 1
    most_players = 2 * settings.SEATS_PER_DECK
    rules_type = Rules
    facts_type = Facts
    outcome_type = Outcome
    presets = settings.PRESETS
    moves = moves.FORMS
    phase_names = telling.PHASE_NAMES
    foul_names = telling.FOUL_NAMES
    wrong_phase = MappingProxyType(
        {
            DEAL: _("The cards haven't been dealt yet. Enter the deal first."),
            PLAY: _("A game is being played. Finish it, or undo the deal."),
            SCORED: _("This game is over. Start the next one, or undo the last move."),
        }
    )
    goal = _("Wins to reach")
    usual_play_to = 3
    time_up = "time_up"
    hosts_moves = ("set", "lap", "end", "time_up", "stop_counting")
    own_moves = ("discard", "hint")
    aids = MappingProxyType({"hint": hints.HINT})
    adds = ADDS
    sheets = ("mend", "hint", "winners", "laid")
    plain_choices = ("count_cards",)
    simulated = True
    teaching = coach.Coach()

    settle = staticmethod(settings.settle)
    follow = staticmethod(judge.follow)
    follow_miss = staticmethod(judge.follow_miss)
    judge = staticmethod(judge.judge)
    apply = staticmethod(apply)
    with_outcome = staticmethod(with_outcome)
    tell = staticmethod(telling.tell)
    tell_miss = staticmethod(telling.tell_miss)
    receipt = staticmethod(view.receipt)
    highlights = staticmethod(highlights)
    worth_a_look = staticmethod(after_round.worth_a_look)
    for_trials = staticmethod(for_trials)
    simulate = staticmethod(simulate)
    summary = staticmethod(view.summary)
    view = staticmethod(view.view)

    def rules_needed(self, players: int) -> Json:
        return {"decks": 2} if players > settings.SEATS_PER_DECK else {}

    def start(self, rules: Rules, players: int, dealer: int) -> State:
        return State(rules, dealer, (0,) * players)

    def read(self, state: State, kind: str, fields: Fields) -> Action:
        if self.forms[kind] is Discard:
            if state.counting and "seat" not in fields:
                raise missing_field("seat")
            fields = reading.with_total_apart(fields)
        form = read_form(self.forms[kind], fields, self.context(state))
        return reading.action_from(state, form)

    def read_cards(self, rules: Rules, raw: object) -> tuple[str, ...]:
        return read_cards(raw, rules.worth, rules.ranks)

    def judge_again(
        self, state: State, action: Action, entered_in: State, names: Names, *, replaces: bool
    ) -> Ruling[Facts]:
        if isinstance(action, moves.End) and action.winners and not entered_in.counting:
            return sums_only.judge(state, action)  # nobody was counting, so the table's word stands
        state = totals.hiding_working(state) if replaces else totals.showing_working(state, action)
        return self.judge(state, action, names)

    def is_hosts_move(self, state: State, kind: str) -> bool:
        says_who_won = kind == "end" and not state.counting
        return super().is_hosts_move(state, kind) and not says_who_won

    def fouls_on_trust(self, state: State) -> Collection[str]:
        """Under sums only, the referee can't know that a small discard is a whole hand."""
        return () if state.counting else ("too_few_cards",)

    def steps_of_tap(self, move: Json) -> Sequence[Json]:
        """A page also asks before it reshuffles, until the table has answered."""
        *draws, last = mending.draws_first(move)
        return [*draws, {"ask_first": True, **last} if last.get("type") == "draw" else last]

    def overwritten(self, state: State, action: Action) -> Piles:
        return known_cards(state) if isinstance(action, moves.Set) else {}

    def hides_working(self, state: State) -> bool:
        return state.rules.running_totals

    def commute(self, first: Action, second: Action) -> bool:
        """The winners are often named while their last discard is still being entered."""
        names_winners = isinstance(second, End) and bool(second.winners)
        return names_winners and isinstance(first, Discard) and first.seat is None

    def is_sound(self, state: State) -> bool:
        dealt = state.phase != DEAL
        has_turns = state.phase == PLAY and state.counting
        return (
            min(*state.counts, state.draw_pile, state.outcome.discards) >= 0
            and dealt == bool(state.pile)
            and has_turns == (state.turn is not None)
            and len(state.hands or ()) == (state.seats if dealt and state.rules.face_up else 0)
        )

    def is_well_formed(self, facts: Facts) -> bool:
        if not isinstance(facts.action, Discard):
            return facts.sum is None
        cards = facts.action.cards
        return bool(cards) and (facts.sum is None or len(facts.sum.values) == len(cards))

    def mover(self, action: Action) -> int | None:
        catches_up = isinstance(action, Discard | Draw) and action.forgot
        return None if catches_up else super().mover(action)

    def total_in_words(self, total: int) -> Words:
        return ngettext("%(count)s win", "%(count)s wins", total)

    def guide(self, rules: Rules, players: int) -> Json:
        return {"example": coach.example(rules)}

    def time_limit(self, state: State) -> int | None:
        return state.rules.minutes if state.phase == PLAY else None


GAME = ZeroOut()
