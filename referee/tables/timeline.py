"""The entries that stand, as an immutable chain of positions. Nothing here judges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from referee.games.protocol import SCORED, AnyGame, seat_of
from referee.games.rulings import Result, Secret
from referee.games.settings import read_rules
from referee.tables.entries import Abandon, Correct, Miss, Move, Next, Post, Setup


class Scored(NamedTuple):
    number: int
    lineup: tuple[int, ...]
    chosen: Mapping[str, Any]
    results: Sequence[Result]
    totals: Mapping[int, int]  # by player, this round included
    previous: "Scored | None"


class Round(NamedTuple):
    key: int  # the entry that started it: a round dealt again keeps its number but not its key
    number: int
    lineup: tuple[int, ...]
    rules: Any
    chosen: Mapping[str, Any]  # the house rules among them
    last_scored: Scored | None

    @property
    def totals(self) -> Mapping[int, int]:
        """By player, as the round began."""
        return self.last_scored.totals if self.last_scored else {}


class Position(NamedTuple):
    round: Round
    state: Any
    setup: Setup  # for the next round to start
    began: float | None = None  # the time of the round's first move


class Line(NamedTuple):
    """A post in its context."""

    post: Post
    before: Position
    subject: "Line | None" = None  # what it undoes, redoes, corrects or strikes out

    @property
    def seq(self) -> int:
        return self.post.seq

    @property
    def action(self) -> Any:
        """The game's action that this line records or corrects, if any."""
        entry = self.post.entry
        if isinstance(entry, Correct) and self.subject:
            return self.subject.action
        return entry.facts.action if isinstance(entry, Move | Miss) else None

    @property
    def seat(self) -> int | None:
        return seat_of(self.action)

    def secret(self, game: AnyGame) -> Secret | None:
        return game.secret(self.before.state, self.action) if self.action else None


class Step(NamedTuple):
    line: Line
    position: Position
    previous: "Step | None"


def back_from(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.previous


def this_round(head: Step) -> Iterator[Step]:
    """The round's steps, latest first, without the one that started it."""
    for step in back_from(head):
        if step.line.seq == head.position.round.key:
            return
        yield step


def start(
    game: AnyGame, key: int, setup: Setup, dealer: int, last_scored: Scored | None
) -> Position:
    rules = read_rules(game.rules_type, setup.rules)
    number = last_scored.number + 1 if last_scored else 1
    new_round = Round(key, number, setup.lineup, rules, setup.chosen, last_scored)
    return Position(new_round, game.start(rules, len(setup.lineup), dealer), setup)


def push(game: AnyGame, head: Step, line: Line) -> Step:
    position, entry = head.position, line.post.entry
    current, state, setup, began = position
    match entry:
        case Move():
            state = game.apply(state, entry.facts)
            position = Position(current, state, setup, began or line.post.at)
        case Miss():
            position = Position(current, game.after_miss(state, entry.facts), setup, began)
        case Next():
            position = start(game, line.seq, setup, entry.dealer, score(game, position))
        case Abandon():
            position = start(game, line.seq, setup, entry.dealer, current.last_scored)
        case Setup() if began is None:
            dealer = follow(state.dealer, current.lineup, entry.lineup)
            position = start(game, line.seq, entry, dealer, current.last_scored)
        case Setup():
            position = position._replace(setup=entry)
        case Correct():
            position = _replay(game, Step(line, position, head))
    return Step(line, position, head)


def without(game: AnyGame, head: Step, seq: int, *, keep_misses: bool) -> tuple[Step, int]:
    """The chain with one entry taken out, and about how many had to be applied again."""
    later: list[Line] = []
    for step in back_from(head):
        if step.line.seq == seq and step.previous:
            rebuilt = step.previous
            for line in reversed(later):
                rebuilt = push(game, rebuilt, line)
            corrections = sum(isinstance(line.post.entry, Correct) for line in later)
            each = sum(1 for _ in this_round(rebuilt)) if corrections else 0
            return rebuilt, len(later) + corrections * each
        if keep_misses or not isinstance(step.line.post.entry, Miss):
            later.append(step.line)
    return head, 0


def revised_moves(lines: Iterable[Line]) -> dict[int, Move | None]:
    """What the corrections among these lines, earliest first, made of each move they touched."""
    entered: dict[int, Move | None] = {}
    revised: dict[int, Move | None] = {}
    for line in lines:
        entry = line.post.entry
        if isinstance(entry, Move):
            entered[line.seq] = entry
        elif isinstance(entry, Correct):
            for revision in entry.revisions:
                target, new = revision.target, revision.move
                old = revised.get(target, entered.get(target))
                # Another seat may have changed its move since this ruling on it was made.
                same = old and (new is None or new.facts.action == old.facts.action)
                if target == entry.target or same:
                    revised[target] = new
    return revised


def corrected_moves(head: Step) -> list[tuple[Line, Move | Miss]]:
    """This round's moves and misses in order, each as the latest correction left it."""
    lines = [step.line for step in this_round(head)][::-1]
    revised = revised_moves(lines)
    return [
        (line, move)
        for line in lines
        if isinstance(entry := line.post.entry, Move | Miss)
        if (move := revised.get(line.seq, entry))
    ]


def opening_state(game: AnyGame, position: Position) -> Any:
    return game.start(position.round.rules, len(position.round.lineup), position.state.dealer)


def after(game: AnyGame, state: Any, move: Move | Miss) -> Any:
    return (game.apply if isinstance(move, Move) else game.after_miss)(state, move.facts)


def _replay(game: AnyGame, head: Step) -> Position:
    state, moves = opening_state(game, head.position), corrected_moves(head)
    for _, move in moves:
        state = after(game, state, move)
    return head.position._replace(state=state, began=moves[0][0].post.at if moves else None)


def score(game: AnyGame, position: Position) -> Scored:
    current, results = position.round, game.results(position.state)
    totals = dict(current.totals)
    for player, result in zip(current.lineup, results, strict=True):
        totals[player] = totals.get(player, 0) + result.score
    return Scored(
        current.number, current.lineup, current.chosen, results, totals, current.last_scored
    )


def scored_rounds(game: AnyGame, position: Position) -> list[Scored]:
    scored = score(game, position) if position.state.phase == SCORED else position.round.last_scored
    rounds = []
    while scored:
        rounds.append(scored)
        scored = scored.previous
    return rounds[::-1]


def follow(seat: int, old: Sequence[int], new: Sequence[int]) -> int:
    """Where a seat's player sits now; if they left, where the next to their left does."""
    stayed = (player for player in (*old[seat:], *old[:seat]) if player in new)
    return new.index(next(stayed, new[0]))
