"""The Cards We're Dealt: draft cards within your character's limit, then use its power."""

from types import MappingProxyType

from referee.errors import Refusal
from referee.fields import Fields
from referee.games.cards_were_dealt import draft, moves, powers, settings, view
from referee.games.cards_were_dealt.characters import ROLES
from referee.games.cards_were_dealt.moves import (
    Action,
    Character,
    Done,
    Facts,
    Pass,
    Pick,
    Remove,
    Set,
    Steal,
    Turn,
)
from referee.games.cards_were_dealt.settings import Rules
from referee.games.cards_were_dealt.state import Player, State
from referee.games.protocol import SCORED, Game, Json, Seats
from referee.games.rulings import Names, Result, Ruling, Secret, Told


class CardsWereDealt(Game[Rules, State, Action, Facts]):
    key = "cards-were-dealt"
    title = "The Cards We're Dealt"
    tagline = "Become a character, draft what it may keep, then steal your way to the top score."
    most_players = settings.MOST_PLAYERS
    rules_type = Rules
    facts_type = Facts
    presets = settings.PRESETS
    phases = MappingProxyType(
        {
            "character": ("draft",),
            "pick": ("draft",),
            "done": ("draft",),
            "steal": ("powers",),
            "remove": ("powers",),
            "pass": ("powers",),
            "set": ("draft", "powers", SCORED),
            "turn": ("powers", SCORED),
        }
    )
    wrong_phase = MappingProxyType(
        {
            "draft": "The draft isn't over: everyone has to finish picking first.",
            "powers": "The draft is over, and powers are being used. Finish those, or undo.",
            SCORED: "This round is over. Start the next one, or undo the last move.",
        }
    )

    def settle(self, rules: Rules, players: int) -> Rules:
        return settings.settle(rules, players)

    def start(self, rules: Rules, players: int, dealer: int) -> State:
        return State(rules, dealer, (Player(),) * players)

    def read(self, state: State, kind: str, fields: Fields) -> Action:
        return moves.read(len(state.players), kind, fields)

    def judge(self, state: State, action: Action, names: Names) -> Ruling[Facts]:
        if isinstance(action, Turn):
            return powers.judge_turn(state, action, names)
        if isinstance(action, Steal | Remove | Pass):
            return powers.judge(state, action, names)
        return draft.judge(state, action, names)

    def apply(self, state: State, facts: Facts) -> State:
        match action := facts.action:
            case Character():
                state = state.change(action.seat, character=action.card)
            case Pick():
                state = draft.pick(state, action, facts.kept)
            case Done():
                state = state.change(action.seat, done=True)
            case Set():
                state = draft.set_pile(state, action)
            case _ if state.phase == "draft":
                pass  # a partial record has the powers but not the picks that led to them
            case Turn():
                state = powers.give_turn(state, action.seat)
            case Pass():
                state = state._replace(waiting=tuple(s for s in state.waiting if s != action.seat))
            case Steal() | Remove():
                state = powers.give_turn(state, action.seat)
                state = powers.move_card(state, action, returned=facts.returned)
        return powers.advance(state)

    def results(self, state: State) -> list[Result]:
        return view.results(state)

    def next_dealer(self, state: State) -> int:
        return (state.dealer + 1) % len(state.players)

    def veiled(self, state: State) -> bool:
        return state.veiled

    def secret(self, state: State, action: Action) -> Secret | None:
        if isinstance(action, Pick | Done | Set):
            return Secret(action.seat, frozenset([action.seat]))
        if isinstance(action, Steal | Remove) and state.rules.blind:
            # A preview of another card would be a look into the pile.
            return Secret(action.seat, frozenset([action.seat, action.source]), correctable=False)
        return None

    def independent(self, state: State) -> bool:
        return state.phase == "draft"

    def commute(self, first: Action, second: Action) -> bool:
        return isinstance(first, Pick) and isinstance(second, Pick)

    def view(self, state: State, seats: Seats, names: Names) -> Json:
        return view.view(state, seats, names)

    def tell(self, state: State, facts: Facts, names: Names, *, openly: bool) -> Told:
        return view.tell(facts, names, openly=openly)

    def tell_miss(self, state: State, facts: Facts, names: Names) -> Told:
        return view.tell_miss(facts, names)

    def summary(self, state: State, seats: Seats | None, names: Names) -> dict[str, str]:
        return view.summary(state, seats, names)

    def guide(self, rules: Rules, players: int) -> Json:
        return {
            "stacks": view.stacks(rules, players),
            "picks": rules.even_share(players),
            "values": view.values(rules),
            "roles": {rank: view.describe_role(rules, role) for rank, role in ROLES.items()},
        }

    def outlook(self, state: State, names: Names) -> list[Json]:
        if state.rules.blind:
            raise Refusal("forbidden", "Steals are blind at this table, so none is previewed.")
        return view.outlook(state, names) if state.waiting else []
