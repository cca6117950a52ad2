"""Signs drawn with a pen of even width, as many card makers draw them and few fonts do."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image

from training.scenes.chance import Chance, Floats

# Each sign has several skeletons, on a grid of 10 by 10 with y downwards. A semicolon lifts the
# pen, `~` rounds the corner at a point, and a stroke that begins with `serif` is optional.
_BOWL = "5,0 ~9,0 ~9,9.5 ~0,9.5 ~0,0 5,0"
_SIXES = [
    "9.5,2 ~9.5,0 ~0,0 ~0,10 ~10,10 ~10,4 ~0,4 0,7",
    "8,0 ~0,0 ~0,10 ~10,10 ~10,4 ~0,4 0,7",
    "7,0 ~0,3 ~0,10 ~10,10 ~10,3.8 ~0,3.8 0,7",
    "6.5,0 0.7,5.5; 5,4 ~10,4 ~10,10 ~0,10 ~0,4 5,4",
]
_SKELETONS = {
    "A": [
        "1,10 5,0 9,10; 2.3,7 7.7,7; serif -0.7,10 3,10; serif 7,10 10.7,10",
        "1,10 4.4,0 5.6,0 9,10; 2,7.3 8,7.3; serif -0.7,10 3,10; serif 7,10 10.7,10",
    ],
    "2": [
        "0,2.7 ~0,0 ~10,0 ~10,4.5 ~0,7.5 0,10 10,10; serif 10,10 10,8.3",
        "0.3,2.5 ~0.3,0 ~10,0 ~10,4 0,10 10,10; serif 10,10 10,8.3",
    ],
    "3": [
        "0.5,0 9.5,0 4,4 ~10,4 ~10,10 ~0,10 0,7.8; serif 0.5,0 0.5,1.8",
        "0.5,0 9.5,0 4,4 ~10,4 ~10,10 ~2,10 0,8.8; serif 0.5,0 0.5,1.8",
        "0.5,0 9.5,0 5,3.6; 3.5,3.8 ~10,3.8 ~10,10 ~0,10 0,7.3; serif 0.5,0 0.5,2.2",
        "0.8,2.6 0.8,0 9.3,0 3,4.3 ~6,3.6 ~10,4.6 ~10,10 ~0.5,10 0,7",
        "1,0 9,0 2.5,4.6; 3.3,4 ~10,3.8 ~10,10 ~0,10 0,6.8; serif 1,0 0.6,2.8",
        "0,0 10,0 4.5,3.3 ~10,3.6 ~10,10 ~1,10 0,8; serif 0,0 0,2.4",
        "0.3,2 ~0.3,0 ~9.5,0 ~9.5,4.6 4,4.6 ~10,4.6 ~10,10 ~0,10 0,7.8",
    ],
    "4": [
        "7.5,10 7.5,0 0,7 10,7; serif 5,10 10,10",
        "7.5,10 7.5,0 6.8,0 -0.5,7.3 10.5,7.3; serif 5,10 10,10",
        "5,0 0,7 10,7; 7.5,3.5 7.5,10; serif 5,10 10,10",
    ],
    "5": [
        "9,0 1,0 0.5,4.6 ~3,3.6 ~10,3.6 ~10,10 ~0,10 0,7.8",
        "9,0 1.5,0 0.7,5 ~3,3.4 ~10,3.8 ~10,10 ~0.5,10 0,7; serif 9,0 9,1.5",
        "9.5,0 0.5,0 0.5,4 ~10,4 ~10,10 ~2,10 0,8.8",
    ],
    "6": _SIXES,
    "7": [
        "0,0 10,0 3.5,10; serif 0,0 0,2",
        "0,0 10,0 ~4,5.5 4,10; serif 0,0 0,2",
        "0,0 10,0 4,10; serif 0,0 0,2; serif 1.5,10 6.5,10",
    ],
    "8": ["5,0 ~9.3,0 ~9.3,4.5 ~0.7,4.5 ~0.7,0 5,0; 5,4.5 ~10,4.5 ~10,10 ~0,10 ~0,4.5 5,4.5"],
    "9": _SIXES,
    "10": [
        "0,0 0,10; 7,0 ~10.5,0 ~10.5,10 ~3.6,10 ~3.6,0 7,0",
        "0,0 0,10; 7.5,0 ~11,0 ~11,10 ~4,10 ~4,0 7.5,0",
        "-1.5,1.5 0.5,0 0.5,10; 7.5,0 ~11,0 ~11,10 ~4,10 ~4,0 7.5,0; serif -1.2,10 2.2,10",
    ],
    "1": ["2.5,2 5.5,0 5.5,10; serif 2.5,10 8.5,10"],
    "J": [
        "7.5,0 ~7.5,10 ~0,10 0,6.8; serif 4.5,0 10.3,0",
        "7,0 ~7,10 ~1.5,10 0.5,8.5; serif 3.5,0 10,0",
    ],
    "Q": [
        f"{_BOWL}; 0,6.5 ~4,6.5 ~7,8.5 10.8,8.8",
        f"{_BOWL}; 4.5,6.5 10.3,10.5",
        f"{_BOWL}; -1,6.8 ~4.5,6 ~7,10.3 11,10",
        f"{_BOWL}; 0,7.5 ~3,5.8 ~6,7 ~8,10.6 10.8,9.6",
        f"{_BOWL}; 4.5,9.5 ~6,11.3 10,11",
        f"{_BOWL}; 3,7 ~6,7 ~7,11 10,10.6",
    ],
    "K": [
        "1.3,0 1.3,10; 8.5,0 1.3,6.3; 4,4 8.8,10; serif -0.7,0 3.3,0; serif -0.7,10 3.3,10;"
        "serif 6.3,0 10.3,0; serif 6.6,10 10.6,10",
        "1.3,0 1.3,10; 8.5,0 2,5 8.8,10; serif -0.7,0 3.3,0; serif -0.7,10 3.3,10;"
        "serif 6.3,0 10.3,0; serif 6.6,10 10.6,10",
    ],
    "B": ["1,4.7 ~9.3,4.7 ~9.3,0 1,0 1,10 ~10,10 ~10,4.7 1,4.7; serif -1,0 1,0; serif -1,10 1,10"],
    "D": ["1,0 ~10,0 ~10,10 1,10 1,0; serif -1,0 1,0; serif -1,10 1,10"],
    "V": ["1,0 5,10 9,0; serif -0.7,0 3,0; serif 7,0 10.7,0"],
    "R": ["1,10 1,0 ~9.3,0 ~9.3,5.2 1,5.2; 5,5.2 9.5,10; serif -1,0 1,0; serif -1,10 3.3,10"],
}
_HEIGHT = 80
_MARGIN = 32
_CURVE = np.linspace(0, 1, 7)[:, None]


@dataclass(frozen=True)
class Pen:
    aspect: float
    thickness: int
    radius: float
    serifs: bool

    @classmethod
    def random(cls, chance: Chance) -> "Pen":
        return cls(
            aspect=chance.uniform(0.42, 0.72),
            thickness=chance.randint(4, 16),
            radius=chance.uniform(0.15, 0.55) * _HEIGHT,
            serifs=chance.happens(0.7),
        )

    def write(self, sign: str, chance: Chance) -> Image.Image:
        canvas = np.zeros((_HEIGHT + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN), np.uint8)
        for stroke in chance.choice(_SKELETONS[sign]).split(";"):
            is_serif = "serif" in stroke
            if is_serif and not self.serifs:
                continue
            path = self._path(stroke.replace("serif", "").split()).round().astype(np.int32)
            thickness = min(self.thickness, 11) if is_serif or sign == "10" else self.thickness
            cv2.polylines(canvas, [path], False, 255, thickness, cv2.LINE_AA)
        mask = Image.fromarray(canvas).rotate(180 if sign == "9" else 0)
        return mask.crop(mask.getbbox())

    def _path(self, words: list[str]) -> Floats:
        grid = np.array([word.lstrip("~").split(",") for word in words], float)
        points = grid / 10 * (self.aspect * _HEIGHT, _HEIGHT) + _MARGIN
        rounded = [word.startswith("~") for word in words]
        # Two rounded corners share the side between them.
        shares = [0.5 if all(ends) else 1.0 for ends in pairwise(rounded)]
        pieces = []
        for at, corner in enumerate(points):
            if not rounded[at]:
                pieces.append(corner[None])
                continue
            start = self._towards(corner, points[at - 1], shares[at - 1])
            end = self._towards(corner, points[at + 1], shares[at])
            curve = (1 - _CURVE) ** 2 * start + 2 * _CURVE * (1 - _CURVE) * corner + _CURVE**2 * end
            pieces.append(curve)
        return np.concatenate(pieces)

    def _towards(self, corner: Floats, neighbour: Floats, share: float) -> Floats:
        side = neighbour - corner
        return corner + side * min(share, self.radius / float(np.hypot(*side)))
