"""One round of The Cards We're Dealt."""

from typing import Any, NamedTuple

from referee.cards import Rank
from referee.games.cards_were_dealt.characters import HAND, ROLES, Role
from referee.games.cards_were_dealt.settings import Rules
from referee.games.protocol import SCORED


class Picked(NamedTuple):
    card: Rank
    kept: bool


class Player(NamedTuple):
    character: Rank | None = None
    picks: tuple[Picked, ...] = ()
    in_order: bool = True  # false once a pile has been set outright
    done: bool = False
    hand: tuple[Rank, ...] = ()
    discards: tuple[Rank, ...] = ()
    taken: int = 0  # points gained by this seat's power
    lost: int = 0  # points lost to other seats' powers
    takes: int = 0  # uses spent
    removes: int = 0

    @property
    def role(self) -> Role:
        assert self.character
        return ROLES[self.character]

    @property
    def spent(self) -> bool:
        return self.takes >= self.role.takes and self.removes >= self.role.removes

    def pile(self, name: str) -> tuple[Rank, ...]:
        return self.hand if name == HAND else self.discards


class State(NamedTuple):
    rules: Rules
    dealer: int
    players: tuple[Player, ...]
    phase: str = "draft"
    order: tuple[int, ...] = ()  # the order of powers, fixed at the reveal
    waiting: tuple[int, ...] = ()  # seats whose turn hasn't ended, the one to act first
    skipped: tuple[int, ...] = ()  # seats whose turn ended for want of a legal use

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def share(self) -> int | None:
        return None if self.rules.leftovers == "dealt" else self.rules.even_share(len(self.players))

    @property
    def veiled(self) -> bool:
        return self.phase == "draft" or (self.rules.blind and self.phase != SCORED)

    def finished(self, seat: int) -> bool:
        player = self.players[seat]
        has_share = self.share is not None and len(player.picks) >= self.share
        return player.character is not None and (player.done or has_share)

    def character_points(self, seat: int) -> int:
        character = self.players[seat].character
        return self.rules.worth(character) if character and self.rules.character_scores else 0

    def score(self, seat: int) -> int:
        return sum(map(self.rules.worth, self.players[seat].hand)) + self.character_points(seat)

    def change(self, seat: int, **changes: Any) -> "State":
        players = list(self.players)
        players[seat] = players[seat]._replace(**changes)
        return self._replace(players=tuple(players))
