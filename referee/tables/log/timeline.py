"""The entries not undone, each with the position after it. No rule is applied here."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from referee.games.protocol import AnyGame
from referee.games.rulings import BY_CHOICE, BY_LIMIT
from referee.tables.log.entries import Entry
from referee.tables.log.events import Abandon, Correct, Finish, Miss, Move, Next, Rematch, Setup
from referee.tables.log.position import (
    Match,
    Position,
    Round,
    opening_state,
    scored,
    seat_in,
    start_round,
)


class Timeline(NamedTuple):
    """An immutable chain, so that undoing the latest entry is only a step back along it."""

    entry: Entry  # the latest
    position: Position
    earlier: "Timeline | None"


def back_from(timeline: Timeline | None) -> Iterator[Timeline]:
    """The timeline as it was after each of its entries, latest first."""
    while timeline:
        yield timeline
        timeline = timeline.earlier


def since(timeline: Timeline, number: int) -> Iterator[Entry]:
    """The entries that stand after the one of this number, latest first."""
    for then in back_from(timeline):
        if then.entry.number == number:
            return
        yield then.entry


def this_round(timeline: Timeline) -> Iterator[Entry]:
    """The round's entries, latest first, without the one that started it."""
    key = timeline.position.round.key
    # Other rounds can lie between them, if the match was ended after the next round had started.
    return (entry for entry in since(timeline, key) if entry.before.round.key == key)


def extended(game: AnyGame, timeline: Timeline, entry: Entry) -> Timeline:
    """The timeline with one more entry applied."""
    position, event = timeline.position, entry.event
    current, state, setup, began = position
    match event:
        case Move():
            position = Position(current, game.apply(state, event.facts), setup, began or entry.at)
        case Next() if position.is_scored:
            position = _next_round(game, position, entry.number, event)
        case Rematch() if position.is_scored:
            rematch = Match(current.match.number + 1, earlier=scored(game, position))
            position = start_round(game, entry.number, setup, event.dealer, rematch, None)
        case Finish(after=None) if position.is_scored:
            position = _match_ended(game, position, BY_CHOICE)
        case Finish() if (last := current.last_scored) and last.ended.round.key == event.after:
            position = _match_ended(game, last.ended, BY_LIMIT)._replace(setup=setup)
        # A record exported without its secrets can hold a `Next` (undone since) whose round is
        # unscored, because the moves that scored it were left out.
        case Next() | Rematch() | Abandon():
            position = _dealt_again(game, current, entry.number, setup, event.dealer)
        # Ask whether the round had begun when this was entered: its moves may be undone by now.
        case Setup() if entry.before.began is None:
            dealer = seat_in(event.lineup, current.lineup, state.dealer)
            position = _dealt_again(game, current, entry.number, event, dealer)
        case Setup():
            position = position._replace(setup=event)
        case Correct():
            position = _corrected(game, Timeline(entry, position, timeline), event)
            return Timeline(entry, position, timeline)
    outcome = event.outcome if isinstance(event, Move | Miss) else None
    return with_outcome(game, Timeline(entry, position, timeline), outcome)


def _match_ended(game: AnyGame, position: Position, how: str) -> Position:
    outcome = replace(position.state.outcome, match_end=how)
    return position._replace(state=game.with_outcome(position.state, outcome))


def _next_round(game: AnyGame, position: Position, key: int, event: Next) -> Position:
    match, last = position.round.match, scored(game, position)
    started = start_round(game, key, position.setup, event.dealer, match, last)
    if not event.overruled:
        return started
    played_on = match._replace(waived=started.round.table_rules.limits)
    return started._replace(round=started.round._replace(match=played_on))


def _dealt_again(game: AnyGame, current: Round, key: int, setup: Setup, dealer: int) -> Position:
    return start_round(game, key, setup, dealer, current.match, current.last_scored)


def with_outcome(game: AnyGame, timeline: Timeline, outcome: Any) -> Timeline:
    if outcome is None:
        return timeline
    current, state, setup, began = timeline.position
    position = Position(current, game.with_outcome(state, outcome), setup, began)
    return Timeline(timeline.entry, position, timeline.earlier)


class Shortened(NamedTuple):
    timeline: Timeline
    replayed: int  # about how many entries had to be applied again


def without(
    game: AnyGame, timeline: Timeline, numbers: Collection[int], *, keep_misses: bool
) -> Shortened:
    """The timeline with some entries taken out, and unless `keep_misses`, the misses after them."""
    sought = set(numbers)
    later: list[Timeline] = []
    for then in back_from(timeline):
        if then.entry.number in sought:
            sought.remove(then.entry.number)
            if not sought and then.earlier:
                return _rejoined(game, then.earlier, later[::-1])
        elif keep_misses or not isinstance(then.entry.event, Miss):
            later.append(then)
    return Shortened(timeline, 0)


def _rejoined(game: AnyGame, timeline: Timeline, later: list[Timeline]) -> Shortened:
    for then in later:
        timeline = extended(game, timeline, then.entry)
        if not then.entry.waits_for_next_round:
            timeline = with_outcome(game, timeline, then.position.state.outcome)
    replayed = len(later)
    if corrections := sum(isinstance(then.entry.event, Correct) for then in later):
        replayed += corrections * cost_of_correction(timeline)
    return Shortened(timeline, replayed)


def revised_moves(entries: Iterable[Entry]) -> dict[int, Move | None]:
    """By entry, each corrected move as it now reads, or None if removed. Give earliest first."""
    entered: dict[int, Move | Miss] = {}
    revised: dict[int, Move | None] = {}
    for entry in entries:
        event = entry.event
        if isinstance(event, Move | Miss):
            entered[entry.number] = event
        elif isinstance(event, Correct):
            for revision in event.revisions:
                old = revised.get(revision.target, entered.get(revision.target))
                if revision.target in (event.target, *event.also) or _is_about(revision.move, old):
                    revised[revision.target] = revision.move
    return revised


def _is_about(ruling: Move | None, move: Move | Miss | None) -> bool:
    """Whether a correction's ruling on a later move still applies: the move may have changed."""
    if move is None:
        return False
    return ruling is None or bool(ruling.facts.action == move.facts.action)


def corrected_moves(timeline: Timeline, round_key: int) -> list[tuple[Entry, Move | Miss]]:
    """A round's moves and misses in order, each as the latest correction left it."""
    entries = [entry for entry in since(timeline, round_key) if entry.round_key == round_key]
    entries.reverse()
    revised = revised_moves(entries)
    moves = ((entry, revised.get(entry.number, entry.event)) for entry in entries)
    return [(entry, move) for entry, move in moves if isinstance(move, Move | Miss)]


def cost_of_correction(timeline: Timeline) -> int:
    """About how many entries one correction applies again."""
    return len(list(since(timeline, min(timeline.entry.round_key, timeline.position.round.key))))


def _corrected(game: AnyGame, timeline: Timeline, event: Correct) -> Position:
    """The position after the timeline's latest entry, which is a correction."""
    now, round_key = timeline.position, timeline.entry.round_key
    if round_key == now.round.key:
        return _replayed(game, timeline, now, event.outcome)
    last_scored = now.round.last_scored
    # A record exported without its secrets can lack the round that an undone correction was for.
    if not (last_scored and last_scored.ended.round.key == round_key):
        return now
    ended = _replayed(game, timeline, last_scored.ended, event.outcome)
    if not ended.is_scored:
        return now
    if event.outcome and event.outcome.match_end:
        return ended._replace(setup=now.setup)
    if event.restores_limits:
        now = now._replace(round=now.round._replace(match=ended.round.match))
    if event.dealer is not None and now.began is None:
        now = now._replace(state=game.start(now.round.rules, len(now.round.lineup), event.dealer))
    return now._replace(round=now.round._replace(last_scored=scored(game, ended)))


def _replayed(game: AnyGame, timeline: Timeline, position: Position, outcome: Any) -> Position:
    state, moves = opening_state(game, position), corrected_moves(timeline, position.round.key)
    for _, move in moves:
        if isinstance(move, Move):
            state = game.apply(state, move.facts)
    if outcome is not None:
        state = game.with_outcome(state, outcome)
    return position._replace(state=state, began=moves[0][0].at if moves else None)


def trimmed(game: AnyGame, timeline: Timeline) -> Timeline:
    """Just enough of a timeline to play on and to undo once."""
    kept = needed_to_play(game, timeline)
    if not kept:
        return timeline
    kept += needed_to_play(game, kept[-1].earlier)
    shorter = None
    for then in reversed(kept):
        shorter = Timeline(then.entry, then.position, shorter)
    return shorter or timeline


def needs_whole_round(game: AnyGame, state: Any) -> bool:
    return game.veiled(state) or game.independent(state)


def needed_to_play(game: AnyGame, timeline: Timeline | None) -> list[Timeline]:
    """The end of a timeline that the next action may need, latest first.

    It goes back to the last entry that can be undone, or to the start of a round that has secrets.
    It is empty if the timeline has been trimmed to less than that.
    """
    if timeline is None:
        return []
    whole, start = needs_whole_round(game, timeline.position.state), timeline.position.round.key
    needed = []
    for then in back_from(timeline):
        needed.append(then)
        if whole and then.entry.number != start:
            continue
        if not (isinstance(then.entry.event, Miss) or then.entry.waits_for_next_round):
            return needed
    return []
