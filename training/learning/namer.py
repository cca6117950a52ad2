"""The second net: what an upright crop shows.

It gives, in order: whether this is an index at all, whether it is in a right-hand corner of its
card, whether it is mirrored, the move from the crop's pose to the index's (see poses.py), a score
for each sign, and one for each suit. What a mirrored index says is not learnt, since a mirrored 2
is much like a 5. The reader turns such crops over, and looks again.
"""

import itertools
import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.cards import SIGNS, SUITS
from training.learning.crops import cut, recolour, windows
from training.learning.decoys import Decoys
from training.learning.lessons import NO_SUIT, Lessons
from training.learning.nets import batch, fit, layer
from training.learning.poses import MIRROR, moved, moves_between, to_frames
from training.scenes.chance import Chance, Floats, Pixels

WIDTH, HEIGHT = 48, 56
INDEX_SIZE = 34
# The moves are learnt this many times too large, which suits a freshly made net.
CORRECTION_GAIN = 5

# In each batch. The last few of its indices are mirrored.
_INDICES, _MIRRORED, _DECOYS = 64, 8, 32
# How much likelier the net has been taught to think it that an index is not mirrored.
ODDS_UNMIRRORED = (_INDICES - _MIRRORED) / _MIRRORED
_ANSWERS = [1, 1, 1, 6, len(SIGNS), len(SUITS)]
# How far off the first net's poses are, and this net's slants.
_USUAL_MISS = np.array([0.05, 0.05, 0.11, 0.15, 0.12, 0.1])
_HUNTED, _STEPS_BETWEEN_HUNTS = 128, 4
_FOOLED = -2.5  # the score of a probability of 8%


def build() -> nn.Sequential:
    return nn.Sequential(
        *layer(3, 16, stride=2, kernel=5),
        *layer(16, 48, stride=2),
        *layer(48, 48),
        *layer(48, 96, stride=2),
        *layer(96, 96),
        *layer(96, 128, stride=2),
        nn.Conv2d(128, 160, (math.ceil(HEIGHT / 16), math.ceil(WIDTH / 16)), bias=False),
        nn.BatchNorm2d(160),
        nn.ReLU(inplace=True),
        nn.Conv2d(160, sum(_ANSWERS), 1),
    )


def train(net: nn.Sequential, lessons: Lessons, decoys: Decoys, steps: int, chance: Chance) -> None:
    readable = lessons.indices[lessons.indices["readable"]]
    step = itertools.count()

    def look(scenes: np.ndarray, frames: Floats) -> Tensor:
        crops = [
            _standardise(cut(lessons.pictures[scene], window, (WIDTH, HEIGHT)), chance)
            for scene, window in zip(
                scenes, windows(frames, INDEX_SIZE, (WIDTH, HEIGHT)), strict=True
            )
        ]
        return net(batch(crops)).flatten(1).float()

    def hunt() -> None:
        """Keep the decoys that fool the net, and where its moves would lead from them."""
        scenes, poses = map(np.array, zip(*decoys.fresh(_HUNTED), strict=True))
        net.eval()
        with torch.no_grad():
            presence, _, _, moves, _, _ = look(scenes, to_frames(poses)).split(_ANSWERS, 1)
        net.train()
        corrected = moved(poses, (moves.numpy() / CORRECTION_GAIN).clip(-0.7, 0.7))
        for at in np.flatnonzero(presence.numpy() > _FOOLED):
            decoys.keep(scenes[at], poses[at])
            decoys.keep(scenes[at], corrected[at])

    def next_loss() -> Tensor:
        if next(step) % _STEPS_BETWEEN_HUNTS == 0:
            hunt()
        indices = readable[chance.arrays.integers(len(readable), size=_INDICES)]
        frames = to_frames(_guesses(indices, chance))
        frames[-_MIRRORED:] @= MIRROR
        moves = moves_between(frames, indices["pose"]) * CORRECTION_GAIN
        scenes, poses = map(np.array, zip(*decoys.lesson(_DECOYS), strict=True))
        false_frames = to_frames(moved(poses, _misses(_DECOYS, chance) * 0.3))
        answers = look(np.append(indices["scene"], scenes), np.vstack([frames, false_frames]))
        return _loss(answers, indices, torch.tensor(moves, dtype=torch.float32))

    fit(net, next_loss, steps)


def _guesses(indices: np.ndarray, chance: Chance) -> Floats:
    """Poses as they come to this net: from the first, which knows no slant, or from itself."""
    misses = _misses(len(indices), chance)
    first_look, slips, slip = chance.arrays.random((3, len(indices)))
    # The first net often points further down the word JOKER than its top.
    misses[:, 1] += (indices["suit"] == NO_SUIT) * (slips < 0.5) * slip * 0.5
    guesses = moved(indices["pose"], misses)
    guesses[first_look < 0.6, 4:] = 0
    return guesses


def _misses(count: int, chance: Chance) -> Floats:
    widths = np.array([[chance.scale(0.4, 1.8)] for _ in range(count)])
    return chance.noise(count, 6).clip(-2, 2) * widths * _USUAL_MISS


def _standardise(crop: Pixels, chance: Chance) -> Floats:
    values = recolour(crop, chance)
    mean, spread = cv2.meanStdDev(values.reshape(HEIGHT, -1))
    return (values - mean.item()) / (spread.item() + 0.02)


def _loss(answers: Tensor, indices: np.ndarray, true_moves: Tensor) -> Tensor:
    plain = _INDICES - _MIRRORED

    def truth(field: str) -> Tensor:
        return torch.tensor(indices[field][:plain].tolist())

    def yes_or_no(scores: Tensor, truths: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(scores[: len(truths), 0], truths.float())

    presence, side, mirrored, moves, signs, suits = answers.split(_ANSWERS, 1)
    return (
        yes_or_no(presence, torch.arange(len(answers)) < _INDICES) * 2
        + yes_or_no(side, truth("on_right")) * 0.6
        + yes_or_no(mirrored, torch.arange(_INDICES) >= plain)
        + functional.smooth_l1_loss(moves[:_INDICES], true_moves, beta=0.1)
        + functional.cross_entropy(signs[:plain], truth("sign"), label_smoothing=0.005) * 1.3
        + functional.cross_entropy(suits[:plain], truth("suit"), ignore_index=NO_SUIT) * 0.7
    )
