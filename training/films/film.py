"""Records what lies on the table, and hands that move over it, as Motion JPEG."""

from itertools import cycle, islice
from typing import BinaryIO

from training.films.studio import Hand, Lying, Studio

FRAMES_A_SECOND = 30  # Chromium plays every Motion JPEG file at this rate
_DRAWN_A_SECOND = 10
_DRAWN_OF_A_STILL = 4  # they differ only in their grain


class Film:
    def __init__(self, studio: Studio, file: BinaryIO) -> None:
        self.studio = studio
        self.lying: list[Lying] = []  # lowest first
        self._file = file
        self._drawn = 0

    @property
    def seconds(self) -> float:
        return self._drawn / _DRAWN_A_SECOND

    def wait(self, seconds: float, hand: Hand | None = None) -> None:
        scene = self.studio.lay(self.lying)
        scene = self.studio.reach(hand, scene) if hand else scene
        frames = [self.studio.shoot(scene) for _ in range(_DRAWN_OF_A_STILL)]
        for frame in islice(cycle(frames), round(seconds * _DRAWN_A_SECOND)):
            self._record(frame)

    def move(self, start: Hand, end: complex, carried: Lying | None = None) -> Hand:
        """A hand travels for half a second."""
        table, steps = self.studio.lay(self.lying), _DRAWN_A_SECOND // 2
        for step in range(1, steps + 1):
            tip = start.tip + (end - start.tip) * step / steps
            scene = table
            if carried:
                scene = self.studio.lay([Lying(carried.card, tip, carried.angle)], on=table)
            self._record(self.studio.shoot(self.studio.reach(Hand(tip, start.seat), scene)))
        return Hand(end, start.seat)

    def _record(self, frame: bytes) -> None:
        self._file.write(frame * (FRAMES_A_SECOND // _DRAWN_A_SECOND))
        self._drawn += 1
