"""Places in the scenes where there is no index, for the second net to learn to refuse."""

import math
from collections import deque

import numpy as np
from torch import nn

from training.learning import finder
from training.learning.crops import cut, recolour
from training.learning.lessons import NO_SUIT, Lessons
from training.learning.poses import to_frames, to_poses
from training.scenes.chance import Chance, Floats, Pixels
from training.scenes.practice import SIDE

# A scene's number, and a pose in it.
Place = tuple[int, Floats]

_SEARCHED_SIDE = 144
_MOST_KEPT = 30_000


class Decoys:
    def __init__(self, finding: nn.Sequential, lessons: Lessons, chance: Chance) -> None:
        self._chance = chance
        self._truths = lessons.by_scene()
        self._mistakes = [
            place
            for scene, picture in enumerate(lessons.pictures)
            for place in self._finder_mistakes(finding, scene, picture)
        ]
        self._kept = deque(self.fresh(100), maxlen=_MOST_KEPT)

    def fresh(self, count: int) -> list[Place]:
        """Half are the first net's mistakes, and half are made up."""
        places = self._chance.choices(self._mistakes, k=count // 2)
        while len(places) < count:
            place = self._made_up()
            if self._is_false(*place):
                places.append(place)
        return places

    def keep(self, scene: int, pose: Floats) -> None:
        """Remember a decoy that was hard to refuse."""
        if self._is_false(scene, pose):
            self._kept.append((scene, pose))

    def lesson(self, count: int) -> list[Place]:
        hard = count * 2 // 3
        return self._chance.choices(self._kept, k=hard) + self.fresh(count - hard)

    def _finder_mistakes(self, net: nn.Sequential, scene: int, picture: Pixels) -> list[Place]:
        window = finder.any_window(self._chance, _SEARCHED_SIDE, share_out_of_scale=0.45)
        view = recolour(cut(picture, window, (_SEARCHED_SIDE, _SEARCHED_SIDE)), self._chance)
        poses = to_poses(window @ to_frames(finder.candidates(net, view, least_score=0.06)))
        mistakes = [(scene, pose) for pose in poses if self._is_false(scene, pose)]
        return self._chance.sample(mistakes, min(len(mistakes), 8))

    def _made_up(self) -> Place:
        """Anywhere at all, or an index seen from the wrong place, size or side."""
        chance = self._chance
        scene = chance.randrange(len(self._truths))
        truths = self._truths[scene]["pose"]
        if not len(truths) or chance.happens(0.4):
            x, y = chance.uniform(0, SIDE), chance.uniform(0, SIDE)
            return scene, np.array([x, y, chance.scale(12, 70), chance.uniform(0, math.tau), 0, 0])
        x, y, size, angle = truths[chance.randrange(len(truths)), :4]
        size *= chance.scale(0.5, 3)
        x, y = chance.gauss(x, size * 0.25), chance.gauss(y, size * 0.25)
        angle += chance.choice([0, 0, 0, 0, 1, 2, 3]) * math.pi / 2 + chance.gauss(0, 0.25)
        return scene, np.array([x, y, size, angle, 0, 0])

    def _is_false(self, scene: int, pose: Floats) -> bool:
        x, y, size, angle = pose[:4].tolist()
        truths = self._truths[scene]
        # The word JOKER runs on below the pose that stands for it.
        reaches = np.where(truths["suit"] == NO_SUIT, 0.6, 0.3).tolist()
        return not any(
            math.hypot(x - true_x, y - true_y) < true_size * reach
            and 0.62 < size / true_size < 1.55
            and math.cos(angle - true_angle) > 0.7
            for (true_x, true_y, true_size, true_angle), reach in zip(
                truths["pose"][:, :4].tolist(), reaches, strict=True
            )
        )
