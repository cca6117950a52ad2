"""How indices lie in a picture, many at a time.

A pose is a row of x, y, size, angle, widening and skew, as a Sighting has them. Its frame is the
matrix that takes a point on the index, in index sizes from its middle, to the picture.
"""

import numpy as np

from training.scenes.chance import Floats

MIRROR = np.diag([-1.0, 1, 1])


def to_frames(poses: Floats) -> Floats:
    x, y, size, angle, widening, skew = poses.astype(float).T
    level = size * np.exp(1j * angle)
    columns = np.stack([level * (np.exp(widening) + 1j * skew), level * 1j, x + 1j * y], axis=-1)
    return np.stack([columns.real, columns.imag, np.broadcast_to([0, 0, 1], columns.shape)], -2)


def to_poses(frames: Floats) -> Floats:
    """A mirrored index has the pose of one that lies in the same place and isn't mirrored."""
    across, down, middle = (frames[..., 0, :] + 1j * frames[..., 1, :]).T
    level = down / 1j
    slant = across / level
    slant *= np.sign(slant.real)
    parts = [middle.real, middle.imag, abs(level), np.angle(level), np.log(slant.real), slant.imag]
    return np.stack(parts, axis=-1)


def moved(poses: Floats, moves: Floats) -> Floats:
    """A move is a pose as the index itself sees it, but with the logarithm of the size."""
    steps = moves.copy()
    steps[..., 2] = np.exp(moves[..., 2])
    return to_poses(to_frames(poses) @ to_frames(steps))


def moves_between(frames: Floats, poses: Floats) -> Floats:
    moves = to_poses(np.linalg.inv(frames) @ to_frames(poses))
    moves[..., 2] = np.log(moves[..., 2])
    return moves
