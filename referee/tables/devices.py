"""Which device holds which role, folded from the log. A role is a player, or `HOST`."""

from typing import NamedTuple

from referee import bounds
from referee.tables.entries import HOST, Answer, Appoint, Ask, Free, Lock, Post, Reclaim, Sit


class Request(NamedTuple):
    role: int
    device: str
    round_began: int  # an approver must have been seated before this entry


class Devices:
    def __init__(self, host: str) -> None:
        self.holders = {HOST: host}
        self.since = {HOST: 0}
        self.known = {host}
        self.freed: dict[int, str] = {}  # the last holder of each seat that was given up
        self.displaced: dict[int, list[str]] = {}  # who may take a role back, earliest first
        self.requests: dict[int, Request] = {}
        self.refused: dict[str, int] = {}  # the role that a device last asked for in vain
        self.locked = False

    @property
    def host(self) -> str:
        return self.holders[HOST]

    def absorb(self, post: Post, round_began: int) -> None:
        device = post.device
        self.known.add(device)
        match entry := post.entry:
            case Sit():
                for player in entry.players:
                    if self.freed.get(player) != device:
                        self.displaced.pop(player, None)  # a newcomer displaced nobody
                    self.give(player, device, post.seq)
            case Free():
                self.freed[entry.player] = self.holders.pop(entry.player)
            case Ask():
                others = [pair for pair in self.requests.items() if pair[1].device != device]
                self.requests = dict(others[1 - bounds.OPEN_REQUESTS :])
                self.requests[post.seq] = Request(entry.role, device, round_began)
                self.refused.pop(device, None)
            case Answer(granted=True):
                unclaimed = entry.role not in self.holders and entry.role not in self.freed
                # A host who lets someone into an empty seat has lost nothing to take back.
                give = self.give if unclaimed and device == self.host else self._hand_over
                give(entry.role, self.requests[entry.request].device, post.seq)
            case Answer():
                asker = self.requests.pop(entry.request).device
                if asker != device:
                    self.refused[asker] = entry.role
            case Appoint():
                self._hand_over(HOST, self.holders[entry.player], post.seq)
            case Reclaim():
                # Whoever came after loses their own right to take it back, or this would not end.
                displaced = self.displaced[entry.role]
                del displaced[displaced.index(device) :]
                self.give(entry.role, device, post.seq)
            case Lock():
                self.locked = entry.locked

    def last_holder(self, role: int) -> str:
        return self.holders.get(role) or self.freed.get(role) or self.host

    def _hand_over(self, role: int, device: str, seq: int) -> None:
        self.displaced.setdefault(role, []).append(self.last_holder(role))
        self.give(role, device, seq)

    def give(self, role: int, device: str, seq: int) -> None:
        self.holders[role], self.since[role] = device, seq
        self.freed.pop(role, None)
        self.refused.pop(device, None)
        self.requests = {key: asked for key, asked in self.requests.items() if asked.role != role}
