"""Practice scenes, drawn once and kept on disk."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.cards import SIGNS, SUITS
from training.learning.crops import cut, windows
from training.learning.poses import to_frames
from training.scenes import practice
from training.scenes.chance import Floats, Pixels

NO_SUIT = -1
_LEAST_CONTRAST = 16
INDEX = np.dtype(
    [
        ("scene", np.int32),
        ("pose", np.float32, 6),  # see poses.py
        ("on_right", np.bool_),
        ("readable", np.bool_),
        ("sign", np.int8),
        ("suit", np.int8),
    ]
)


@dataclass(frozen=True)
class Lessons:
    pictures: Pixels
    # In the order of their scenes. One that is listed but not readable counts neither way.
    indices: np.ndarray

    @classmethod
    def load(cls, folder: Path) -> "Lessons":
        pictures = np.load(folder / "pictures.npy", mmap_mode="r")
        return cls(np.asarray(pictures), np.load(folder / "indices.npy"))

    def by_scene(self) -> list[np.ndarray]:
        starts = np.searchsorted(self.indices["scene"], np.arange(1, len(self.pictures)))
        return np.split(self.indices, starts)


def draw(folder: Path, count: int, seed: int) -> None:
    shape = (count, practice.SIDE, practice.SIDE, 3)
    pictures = np.lib.format.open_memmap(folder / "pictures.npy", "w+", np.uint8, shape)
    indices = []
    for number in range(count):
        pictures[number], its_indices = _lesson(seed, number)
        indices.append(its_indices)
    pictures.flush()
    np.save(folder / "indices.npy", np.concatenate(indices))


def _lesson(seed: int, number: int) -> tuple[Pixels, np.ndarray]:
    scene = practice.scene(f"practice {seed} {number}")
    indices = []
    for seen in scene.sightings:
        if seen.sign_shown < 0.3:
            continue
        card = scene.cards[seen.card]
        pose = (seen.x, seen.y, seen.size, seen.angle, seen.widening, seen.skew)
        sign = list(SIGNS).index(scene.design.sign(card))
        suit = SUITS.index(card.suit) if card.suit else NO_SUIT
        readable = seen.readable and not _washed_out(scene.picture, np.array(pose))
        indices.append((number, pose, seen.on_right, readable, sign, suit))
    return scene.picture, np.array(indices, INDEX)


def _washed_out(picture: Pixels, pose: Floats) -> bool:
    """Whether glare has left nothing of a sign. A net that had to name it would learn to guess."""
    sign = cut(picture, windows(to_frames(pose), 32, (8, 32)), (8, 32))[:16, :, 1]
    return bool(np.ptp(sign) < _LEAST_CONTRAST)
