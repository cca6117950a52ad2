"""Cuts a window from a square picture, as static/js/camera/vision/crops.js does."""

import math

import cv2
import numpy as np

from training.scenes.chance import Chance, Floats, Pixels
from training.scenes.layouts import shift, stretch

_OUTSIDE = (128, 128, 128)
# Below this, sampling would skip pixels, so the picture is shrunk first.
_LEAST_ZOOM = 0.7
_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)
# OpenCV counts from the middle of a pixel, and we from its corner.
_FROM_OPENCV, _TO_OPENCV = shift(0.5, 0.5), shift(-0.5, -0.5)


def windows(frames: Floats, size: float, shape: tuple[int, int]) -> Floats:
    """From the pixels of crops to the picture. Each frame is in the middle, `size` pixels long."""
    return frames @ (stretch(1 / size, 1 / size) @ shift(-shape[0] / 2, -shape[1] / 2))


def cut(picture: Pixels, window: Floats, shape: tuple[int, int]) -> Pixels:
    (a, b, _), (c, d, _), _ = window.tolist()
    zoom = 1 / math.sqrt(abs(a * d - b * c))
    if zoom < _LEAST_ZOOM:
        side = round(len(picture) * zoom)
        window = stretch(side / len(picture), side / len(picture)) @ window
        picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    matrix = (_TO_OPENCV @ window @ _FROM_OPENCV)[:2]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, shape, flags=flags, borderValue=_OUTSIDE)


def recolour(crop: Pixels, chance: Chance) -> Floats:
    """The same crop in another light, so that a scene never comes twice alike."""
    saturation = chance.uniform(0.65, 1.2)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    gains = np.exp(chance.noise(3, 1) * 0.04) * chance.uniform(0.8, 1.2)
    gamma = chance.scale(0.75, 1.35)
    return cv2.transform(cv2.LUT(crop, _LEVELS**gamma), mix * gains)
