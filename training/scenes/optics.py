"""What light, a lens and a phone's software do to a scene."""

import math

import cv2
import numpy as np

from training.scenes.chance import Chance, Floats, Pixels
from training.scenes.surfaces import clouds

_COARSE = (48, 48)


def photograph(scene: Pixels, unit: float, chance: Chance, harshness: float = 1) -> Pixels:
    """Spoil a scene, but not past reading an index that is `unit` pixels tall."""
    size = (scene.shape[1], scene.shape[0])
    light = cv2.resize(_light(chance, harshness), size)
    picture = scene.astype(np.float32) * light
    if chance.happens(0.3 * harshness):
        glare = cv2.resize(_glare(chance), size)
        picture += (float(light.max()) * 255 - picture) * glare
    if chance.happens(0.3 * harshness):
        picture = _harden(picture, chance)
    picture = _blur(picture, unit * harshness, chance)
    if chance.happens(0.35):
        picture += (picture - cv2.GaussianBlur(picture, (5, 5), 1.2)) * chance.uniform(0.3, 1.3)
    grain = chance.noise(size[1], size[0], 1) * chance.scale(0.5, 7) * harshness
    picture += grain * float(light.mean())
    return _compress(picture.clip(0, 255).astype(np.uint8), chance.randint(35, 95))


def smear(scene: Pixels, reach: float, chance: Chance) -> Pixels:
    """Spread each point over `reach` pixels each way, as a missed focus or a shaking hand does."""
    middle = math.ceil(reach * 1.4)
    rows, columns = np.indices((2 * middle + 1,) * 2) - middle
    distance = np.hypot(rows, columns)
    kernel = (reach + 0.5 - distance).clip(0, 1)
    if chance.happens(0.5):
        angle = chance.uniform(0, math.pi)
        off_line = abs(rows * math.cos(angle) - columns * math.sin(angle))
        kernel = (1 - off_line).clip(0, 1) * (reach * 1.4 + 0.5 - distance).clip(0, 1)
    return cv2.filter2D(scene, -1, kernel / kernel.sum())


def stream(picture: Pixels, chance: Chance) -> Pixels:
    """What a live camera does besides: it smooths its noise away, and compresses hard."""
    smooth = cv2.bilateralFilter(picture, 5, chance.uniform(15, 60), 2)
    return _compress(smooth, chance.randint(18, 60))


def _light(chance: Chance, harshness: float) -> Floats:
    shade = np.exp(clouds(_COARSE, (3, 3), chance) * chance.uniform(0, 0.2) * harshness)
    if chance.happens(0.35 * harshness):
        shadow = np.tanh(clouds(_COARSE, (3, 3), chance) * chance.scale(2, 25)) / 2 + 0.5
        shade *= 1 - shadow * chance.uniform(0.15, 0.65)
    is_dim = chance.happens(0.25 * harshness)
    exposure = chance.uniform(0.3, 0.75) if is_dim else 1 + chance.uniform(-0.22, 0.17) * harshness
    warmth, green = chance.gauss(0, 0.11 * harshness), chance.gauss(0, 0.03 * harshness)
    tint = np.exp([warmth, green, -warmth * 1.3]) * exposure
    return (shade[..., None] * tint).astype(np.float32)


def _glare(chance: Chance) -> Floats:
    patches = np.tanh(clouds(_COARSE, (4, 4), chance) * chance.scale(0.5, 3) - 0.5) / 2 + 0.5
    return np.dstack([patches * chance.uniform(0.2, 0.75)] * 3)


def _harden(picture: Floats, chance: Chance) -> Floats:
    """More contrast, as a phone gives it: ink goes black, and thin strokes burn out."""
    black = float(picture.mean()) * chance.uniform(0.05, 0.3)
    return (picture - black) * chance.uniform(1.05, 1.35)


def _blur(picture: Floats, unit: float, chance: Chance) -> Floats:
    if chance.happens(0.15):
        streak = np.zeros((9, 9), np.float32)
        reach = np.clip(chance.noise(2) * unit * 0.035, -4, 4).round().astype(int)
        cv2.line(streak, (4 - reach).tolist(), (4 + reach).tolist(), 1)
        return cv2.filter2D(picture, -1, streak / streak.sum())
    return cv2.GaussianBlur(picture, (0, 0), max(0.3, unit * chance.scale(0.008, 0.045)))


def _compress(picture: Pixels, quality: int) -> Pixels:
    swapped = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    _, jpeg = cv2.imencode(".jpg", swapped, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
