"""The first net: where in a picture there may be an index, how large, and which way up.

For each cell of 8 by 8 pixels it gives a score, the way to the index in cells, the logarithm of
its size over USUAL_SIZE, and the sine and cosine of its angle.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.learning.crops import cut, recolour, windows
from training.learning.lessons import Lessons
from training.learning.nets import batch, fit, layer
from training.learning.poses import MIRROR, to_frames, to_poses
from training.scenes.chance import Chance, Floats
from training.scenes.practice import SIDE

STRIDE = 8
USUAL_SIZE = 26

_WINDOW = 112
_BATCH = 24
_MIRRORED = 0.15
_CELLS = np.indices((_WINDOW // STRIDE,) * 2)[::-1].reshape(2, -1).T * STRIDE
# Every point is this near to some cell.
_HIT = STRIDE / math.sqrt(2)


def build() -> nn.Sequential:
    """Most of the work is done for four cells at once, which takes a quarter of the time."""
    head = nn.Conv2d(64, 6 * 4, 1)
    nn.init.zeros_(head.weight)
    head.bias.data = torch.tensor([-3.0, 0, 0, 0, 0, 0]).repeat_interleave(4)
    return nn.Sequential(
        *layer(3, 8, stride=2),
        *layer(8, 24, stride=2),
        *layer(24, 40, stride=2),
        *layer(40, 64, stride=2),
        *layer(64, 64),
        *layer(64, 64),
        head,
        nn.PixelShuffle(2),
    )


def train(net: nn.Sequential, lessons: Lessons, steps: int, chance: Chance) -> None:
    by_scene = lessons.by_scene()

    def next_loss() -> Tensor:
        pictures, targets = [], []
        for scene in chance.choices(range(len(by_scene)), k=_BATCH):
            window = any_window(chance, _WINDOW, share_out_of_scale=0.16)
            view = cut(lessons.pictures[scene], window, (_WINDOW, _WINDOW))
            pictures.append(recolour(view, chance) - 0.5)
            poses = to_poses(np.linalg.inv(window) @ to_frames(by_scene[scene]["pose"]))
            targets.append(_targets(poses[:, :4], by_scene[scene]["readable"]))
        answers = net(batch(pictures)).flatten(2).transpose(1, 2).float()
        return _loss(answers, torch.from_numpy(np.stack(targets)))

    fit(net, next_loss, steps)


def any_window(chance: Chance, side: int, share_out_of_scale: float) -> Floats:
    """A photo is searched at sizes that suit no index too, and nothing must pass for one there."""
    zoom = chance.uniform(0.85, 1.15)
    if chance.happens(share_out_of_scale):
        zoom = chance.choice([chance.uniform(0.3, 0.6), chance.uniform(1.6, 4)])
    x, y = (chance.gauss(SIDE / 2, SIDE / 8) for _ in range(2))
    frame = to_frames(np.array([x, y, 1, chance.uniform(0, math.tau), 0, 0]))
    return windows(frame @ MIRROR if chance.happens(_MIRRORED) else frame, zoom, (side, side))


def candidates(net: nn.Sequential, picture: Floats, least_score: float) -> Floats:
    """The poses at which the net sees an index in a picture whose values run from 0 to 1."""
    with torch.no_grad():
        answer = net(batch([picture - 0.5]))[0].float()
    rows, columns = (answer[0].sigmoid() > least_score).numpy().nonzero()
    _, across, down, size, sine, cosine = answer.numpy()[:, rows, columns]
    x, y = (columns + across) * STRIDE, (rows + down) * STRIDE
    no_slant = np.zeros((len(x), 2))
    return np.column_stack([x, y, np.exp(size) * USUAL_SIZE, np.arctan2(sine, cosine), no_slant])


def _targets(poses: Floats, readable: np.ndarray) -> Floats:
    """For each cell: the six right answers, whether its score counts, and whether the rest do."""
    targets = np.zeros((len(_CELLS), 8), np.float32)
    targets[:, 6] = 1
    in_range = (poses[:, 2] > 9) & (poses[:, 2] < 64)
    poses, readable = poses[in_range], readable[in_range]
    if not len(poses):
        return targets
    gaps = np.linalg.norm(_CELLS[:, None] - poses[None, :, :2], axis=2)
    nearest, gap = gaps.argmin(axis=1), gaps.min(axis=1)
    _, _, size, angle = poses[nearest].T
    wanted = readable[nearest] & (size > 13) & (size < 48)
    hit, near = wanted & (gap <= _HIT), gap < np.maximum(STRIDE, size * 0.35)
    targets[:, 0] = hit
    targets[:, 1:3] = (poses[nearest, :2] - _CELLS) / STRIDE
    targets[:, 3:6] = np.column_stack([np.log(size / USUAL_SIZE), np.sin(angle), np.cos(angle)])
    targets[:, 6] = hit | ~near
    targets[:, 7] = wanted & near
    return targets


def _loss(answers: Tensor, targets: Tensor) -> Tensor:
    hit, scored, placed = targets[..., 0], targets[..., 6], targets[..., 7]
    score = functional.binary_cross_entropy_with_logits(
        answers[..., 0], hit, scored * (1 + hit), reduction="sum"
    )
    errors = functional.smooth_l1_loss(
        answers[..., 1:], targets[..., 1:6], reduction="none", beta=0.1
    )
    pose = (errors @ torch.tensor([0.6, 0.6, 1.5, 1, 1]) * placed).sum()
    return (score + pose) / (_BATCH * 6)
