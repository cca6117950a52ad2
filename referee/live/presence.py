"""Which devices are connected to a table at this instance."""

from referee.live.hub import Hub
from referee.live.pollers import Pollers


class Presence:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._pollers = Pollers()

    def connected(self, code: str) -> frozenset[str]:
        """The connected devices. It makes no query, so other instances' may be out of date."""
        return self._here(code)

    def connected_now(self, code: str) -> frozenset[str]:
        """The connected devices, read afresh. Use this to decide a hand-over."""
        return self._here(code)

    def polled(self, code: str, device: str) -> None:
        """Count a device that has no socket as connected, for as long as it keeps asking."""
        if device in self._hub.devices(code):
            return
        has_arrived = device not in self._pollers.devices(code)
        self._pollers.note(code, device)
        if has_arrived:
            self.changed_here(code)

    def changed_here(self, code: str) -> None:
        # A device with a socket stops counting as a poller, so it shows as gone once that closes.
        self._pollers.drop(code, self._hub.devices(code))
        self._tell_other_instances(code)
        self._hub.wake(code)

    def renew(self) -> None:
        for code in self._pollers.drop_silent():
            self.changed_here(code)

    def _tell_other_instances(self, code: str) -> None:
        """Does nothing here. `SharedPresence` overrides it."""

    def _here(self, code: str) -> frozenset[str]:
        return self._hub.devices(code) | self._pollers.devices(code)
