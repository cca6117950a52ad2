"""Upgrading a log of format 1. This is frozen: change nothing here when a rule changes.

Format 1 stored each move's facts, but not what followed from them. This package plays such a log
again by the rules as they were then, and adds what format 2 would have stored. It works on plain
JSON and imports nothing from the rest of Referee, so no later change can alter what it gives.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.tables.format1 import cards_were_dealt, zero_out

Json = dict[str, Any]
_GAMES: dict[str, Any] = {"zero-out": zero_out, "cards-were-dealt": cards_were_dealt}


class _Link(NamedTuple):
    """An entry that stands, and the table after it."""

    number: int
    event: Json
    earlier: "_Link | None"
    start: int  # the entry that started the round
    lineup: list[int]
    state: Any
    setup: Json  # for the next round
    begun: bool = False


class Upgrade:
    """Give it a log's events in order, and it gives each back in format 2."""

    def __init__(self) -> None:
        self._events: list[Json] = []

    def event(self, event: Json) -> Json:
        self._events.append(event)
        kind, number = event["kind"], len(self._events)
        if kind == "open":
            self._game = _GAMES[event["game"]]
            setup = {"lineup": list(range(len(event["names"]))), "rules": event["rules"]}
            self._head = self._new_round(number, event, None, setup, event["dealer"])
        elif kind == "hint":
            asked = {"level": event["level"]}
            return {"kind": "helped", "player": event["player"], "aid": "hint", "asked": asked}
        elif kind in ("move", "miss", "next", "abandon", "setup", "correct"):
            self._head = self._extended(self._head, number, event)
        elif kind == "redo":
            target = event["target"]
            self._head = self._extended(self._head, target, self._events[target - 1])
        elif kind in ("undo", "strike"):
            keep_misses = kind == "strike" or self._head.state.phase == "draft"
            self._take_out(event["target"], keep_misses=keep_misses)
        if kind in ("move", "miss", "correct", "undo", "redo", "strike"):
            return self._with_new_facts(event) | {"outcome": self._game.outcome(self._head.state)}
        return event

    def _with_new_facts(self, event: Json) -> Json:
        if "facts" in event:
            return event | {"facts": self._game.new_facts(self._head.state, event["facts"])}
        if "revisions" in event:
            revisions = [
                revision | {"move": revision["move"] and self._with_new_facts(revision["move"])}
                for revision in event["revisions"]
            ]
            return event | {"revisions": revisions}
        return event

    def _new_round(
        self, number: int, event: Json, earlier: _Link | None, setup: Json, dealer: int
    ) -> _Link:
        state = self._game.start(setup["rules"], len(setup["lineup"]), dealer)
        return _Link(number, event, earlier, number, setup["lineup"], state, setup)

    def _extended(self, head: _Link, number: int, event: Json) -> _Link:
        link = head._replace(number=number, event=event, earlier=head)
        match event["kind"]:
            case "move":
                return link._replace(state=self._after(head.state, event), begun=True)
            case "miss":
                return link._replace(state=self._after(head.state, event))
            case "next" | "abandon":
                return self._new_round(number, event, head, head.setup, event["dealer"])
            case "setup" if head.begun:
                return link._replace(setup=event)
            case "setup":
                dealer = _seat_in(event["lineup"], head.lineup, head.state.dealer)
                return self._new_round(number, event, head, event, dealer)
        moves = _corrected_moves(link)
        state = self._game.start(head.state.rules, len(head.lineup), head.state.dealer)
        for move in moves:
            state = self._after(state, move)
        return link._replace(state=state, begun=bool(moves))

    def _after(self, state: Any, move: Json) -> Any:
        if "foul" in move:
            return self._game.after_miss(state, move["facts"])
        return self._game.after_move(state, move["facts"])

    def _take_out(self, number: int, *, keep_misses: bool) -> None:
        later: list[_Link] = []
        for link in _back_from(self._head):
            if link.number == number and link.earlier:
                self._head = link.earlier
                for kept in reversed(later):
                    self._head = self._extended(self._head, kept.number, kept.event)
                return
            if keep_misses or link.event["kind"] != "miss":
                later.append(link)


def _back_from(link: _Link | None) -> Iterator[_Link]:
    while link:
        yield link
        link = link.earlier


def _corrected_moves(head: _Link) -> list[Json]:
    """The round's moves and misses in order, each as the latest correction left it."""
    links = []
    for link in _back_from(head):
        if link.number == head.start:
            break
        links.append(link)
    moves: dict[int, Json | None] = {}
    for link in reversed(links):
        if "facts" in link.event:
            moves[link.number] = link.event
        for revision in link.event.get("revisions", ()):
            target, new = revision["target"], revision["move"]
            old = moves.get(target)
            same_action = old and (new is None or new["facts"]["action"] == old["facts"]["action"])
            if target in moves and (target == link.event["target"] or same_action):
                moves[target] = new
    return [move for move in moves.values() if move]


def _seat_in(new: list[int], old: list[int], seat: int) -> int:
    stayed = [player for player in old[seat:] + old[:seat] if player in new]
    return new.index(stayed[0]) if stayed else 0
