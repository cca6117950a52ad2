"""The Cards We're Dealt: draft cards within your character's limit, then use its power."""

from types import MappingProxyType

from referee.games.cards_were_dealt import examples, moves, settings, telling
from referee.games.cards_were_dealt.characters import CHARACTERS
from referee.games.cards_were_dealt.judging import course, draft, mending, misread, powers, reading
from referee.games.cards_were_dealt.moves import (
    DRAFT,
    POWERS,
    Action,
    Done,
    Facts,
    Pass,
    Pick,
    Remove,
    Scores,
    Set,
    Steal,
    Turn,
)
from referee.games.cards_were_dealt.outcome import Outcome
from referee.games.cards_were_dealt.settings import Rules
from referee.games.cards_were_dealt.show import after_round, view
from referee.games.cards_were_dealt.show.highlights import highlights
from referee.games.cards_were_dealt.show.shapes import ADDS
from referee.games.cards_were_dealt.state import Player, State, apply
from referee.games.pages import Lookup
from referee.games.protocol import Game, Json
from referee.games.rulings import SCORED, Names, Piles, Ruling, Secret
from referee.i18n.messages import Words, _
from referee.schema.fields import Fields


class CardsWereDealt(Game[Rules, State, Action, Facts, Outcome]):
    key = "cards-were-dealt"
    title = _("The Cards We're Dealt")
    tagline = _("Become a character, draft what it may keep, then steal your way to the top score.")
    list_order = 2
    most_players = settings.MOST_PLAYERS
    rules_type = Rules
    facts_type = Facts
    outcome_type = Outcome
    presets = settings.PRESETS
    moves = moves.FORMS
    phase_names = telling.PHASE_NAMES
    foul_names = telling.FOUL_NAMES
    wrong_phase = MappingProxyType(
        {
            DRAFT: _("The draft isn't over: everyone has to finish picking first."),
            POWERS: _("The draft is over, and powers are being used. Finish those, or undo."),
            SCORED: _("This round is over. Start the next one, or undo the last move."),
        }
    )
    usual_play_to = 200
    hosts_moves = ("set", "turn", "scores")
    lookups = MappingProxyType(
        {"steals": Lookup("The legal uses of the power in play, best first", view.steals)}
    )
    adds = ADDS
    move_counts = ("picked",)
    sheets = ("mend", "steals", "totals")
    why_not_simulated = _("The Cards We're Dealt always takes the same number of picks.")

    settle = staticmethod(settings.settle)
    follow = staticmethod(course.follow)
    apply = staticmethod(apply)
    with_turn_restored = staticmethod(course.with_turn_restored)
    mends = staticmethod(misread.mends)
    same_slip = staticmethod(misread.same_slip)
    tell = staticmethod(telling.tell)
    tell_miss = staticmethod(telling.tell_miss)
    highlights = staticmethod(highlights)
    worth_a_look = staticmethod(after_round.worth_a_look)
    example = staticmethod(examples.example)
    own_secrets = staticmethod(view.secrets)
    receipt = staticmethod(view.receipt)
    summary = staticmethod(view.summary)
    view = staticmethod(view.view)

    def start(self, rules: Rules, players: int, dealer: int) -> State:
        share = None if rules.leftovers == "dealt" else rules.even_share(players)
        return State(rules, dealer, (Player(),) * players, share)

    def read(self, state: State, kind: str, fields: Fields) -> Action:
        return reading.action_from(state, super().read(state, kind, fields))

    def judge(self, state: State, action: Action, names: Names) -> Ruling[Facts]:
        return self.judge_again(state, action, state, names, replaces=False)

    def judge_again(
        self, state: State, action: Action, entered_in: State, names: Names, *, replaces: bool
    ) -> Ruling[Facts]:
        match action:
            case Scores():
                return Ruling(Facts(action))
            case Set() | Turn():
                return mending.judge(state, action, entered_in, names)
            case Steal() | Remove() | Pass():
                return powers.judge(state, action, names)
        return draft.judge(state, action, names)

    def overwritten(self, state: State, action: Action) -> Piles:
        return mending.all_piles(state) if isinstance(action, Set) else {}

    def with_outcome(self, state: State, outcome: Outcome) -> State:
        # A record exported during the draft leaves out the picks, so its draft isn't over.
        draft_is_over = state.all_finished or outcome.by_totals
        return state._replace(outcome=outcome if draft_is_over else Outcome(DRAFT))

    def is_sound(self, state: State) -> bool:
        outcome = state.outcome
        if state.phase == DRAFT:
            return outcome == Outcome(DRAFT)
        if outcome.by_totals:
            return outcome == course.by_totals(state, outcome.scores)
        first_waiting = outcome.waiting[0] if outcome.waiting else None
        return (
            outcome.turn == first_waiting
            and (state.phase == POWERS) == bool(outcome.waiting)
            and {*outcome.order, *outcome.waiting} == set(range(state.seats))
        )

    def veiled(self, state: State) -> bool:
        return state.veiled

    def secret(self, state: State, action: Action) -> Secret | None:
        # A `Set` with no seat is never secret: it is refused until the piles are revealed.
        if isinstance(action, Pick | Done | Set) and action.seat is not None:
            return Secret(action.seat, frozenset([action.seat]))
        if isinstance(action, Steal | Remove) and state.rules.blind:
            # It can't be corrected: previewing another card would show whether the pile has one.
            return Secret(action.seat, frozenset([action.seat, action.source]), correctable=False)
        return None

    def is_public(self, outcome: Outcome) -> bool:
        return outcome.by_totals

    def independent(self, state: State) -> bool:
        return state.phase == DRAFT

    def mover(self, action: Action) -> int | None:
        sets_the_turn = isinstance(action, Set) and action.turn is not None
        return None if sets_the_turn else super().mover(action)

    def commute(self, first: Action, second: Action) -> bool:
        return isinstance(first, Pick) and isinstance(second, Pick)

    def played_as(self, state: State, seat: int) -> Words | None:
        player = state.players[seat]
        return player.character.name if player.became else None

    def guide(self, rules: Rules, players: int) -> Json:
        return {
            "stacks": view.stacks(rules, players),
            "picks": rules.even_share(players),
            "values": view.values(rules),
            "roles": {
                rank: view.describe_character(rules, character)
                for rank, character in CHARACTERS.items()
            },
        }


GAME = CardsWereDealt()
