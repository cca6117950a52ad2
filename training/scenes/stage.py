"""Puts cards and fingers into a picture, and keeps track of which indices still show."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from training.scenes.chance import Chance, Colour, Floats
from training.scenes.faces import Corner, Face
from training.scenes.layouts import project, shift, stretch

_SKIN = [(240, 195, 170), (215, 160, 125), (165, 110, 80), (100, 65, 45)]
_NOTHING = 0

# Points over an index: across from -0.5 to 0.5, and down from 0 to 1.
_SIGN = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 7) for y in (0.05, 0.2, 0.35, 0.48)])
_PIP = np.array([(x, y) for x in np.linspace(-0.35, 0.35, 5) for y in (0.7, 0.8, 0.92)])


@dataclass(frozen=True)
class Sighting:
    """An index in the picture, in pixels. The angle is clockwise from upright, in radians.

    Seen at a slant, it is wider or narrower than it was printed, by a factor whose logarithm is
    `widening`, and its right side is lower than its left, by `skew` for each unit of printed width.
    """

    card: int
    x: float
    y: float
    size: float
    angle: float
    widening: float
    skew: float
    on_right: bool
    sign_shown: float
    pip_shown: float

    @property
    def readable(self) -> bool:
        return self.sign_shown > 0.55 and self.pip_shown > 0.3


class Stage:
    def __init__(self, background: Image.Image, unit: float, chance: Chance) -> None:
        self.picture = background
        self.unit = unit
        self.chance = chance
        self.skin = chance.near(chance.choice(_SKIN), 7)
        self._shadow_depth = chance.uniform(0.05, 0.55)
        self._shadow_offset = (chance.noise(2) * unit * 0.03).round().astype(int).tolist()
        self._shadow_softness = max(0.6, unit * chance.scale(0.015, 0.09))
        self._uppermost = Image.new("L", background.size, _NOTHING)
        self._corners: list[tuple[int, Corner, Floats]] = []

    def bounds(self, width: float, to_picture: Floats) -> tuple[int, int, int, int] | None:
        """The part of the picture that a card and its shadow touch, if any."""
        outline = project(to_picture, np.array([(0, 0), (width, 0), (width, 1), (0, 1)]))
        left, top = np.maximum(outline.min(axis=0) - 8, 0).astype(int).tolist()
        right, bottom = np.minimum(outline.max(axis=0) + 8, self.picture.size).astype(int).tolist()
        return (left, top, right, bottom) if left < right and top < bottom else None

    def lay(self, number: int, face: Face, to_picture: Floats) -> None:
        """Put a card on top. `to_picture` takes card heights to pixels."""
        height = face.picture.height
        box = self.bounds(face.picture.width / height, to_picture)
        if box is None:
            return
        left, top, right, bottom = box
        # OpenCV counts from the middle of a pixel, and we from its corner.
        matrix = shift(-left - 0.5, -top - 0.5) @ to_picture
        matrix = matrix @ stretch(1 / height, 1 / height) @ shift(0.5, 0.5)
        warped = cv2.warpPerspective(np.asarray(face.picture), matrix, (right - left, bottom - top))
        tone = self.chance.uniform(0.94, 1)
        warped = cv2.multiply(warped, (tone, tone, tone, 1))
        self._cover(Image.fromarray(warped), (left, top), number + 1)
        self._corners += [(number, corner, to_picture) for corner in face.corners]

    def finger(self, tip: tuple[float, float], angle: float, width: float) -> None:
        """Lay a finger or thumb that points along the angle, clockwise from straight up."""
        shape = _finger(self.skin, round(width), self.chance)
        turned = shape.rotate(-math.degrees(angle), Image.Resampling.BILINEAR, expand=True)
        reach = shape.height / 2
        middle = (tip[0] - math.sin(angle) * reach, tip[1] + math.cos(angle) * reach)
        at = (round(middle[0] - turned.width / 2), round(middle[1] - turned.height / 2))
        self._cover(turned, at, _NOTHING)

    def thumb(self, to_picture: Floats) -> None:
        """Lay a thumb on the foot of the card that lies so, as if to hold a fan."""
        tip = (self.chance.uniform(0.1, 0.45), self.chance.uniform(0.45, 0.75))
        base = (tip[0] + self.chance.gauss(0, 0.15), tip[1] + 0.25)
        (x, y), below = project(to_picture, np.array([tip, base]))
        up = (x, y) - below
        self.finger((x, y), math.atan2(up[0], -up[1]), math.hypot(*up) * 0.8)

    def sightings(self) -> list[Sighting]:
        uppermost = np.pad(np.asarray(self._uppermost), 1, constant_values=_NOTHING)
        last = np.array(uppermost.shape[::-1]) - 1
        found = []
        for number, corner, to_picture in self._corners:
            ends = np.array([corner.top, corner.bottom])
            extent = (corner.width, corner.bottom[1] - corner.top[1])
            shown = []
            for points in (_SIGN, _PIP):
                pixels = project(to_picture, ends[0] + points * extent) + 1
                columns, rows = pixels.clip(0, last).astype(int).T
                shown.append(float(np.mean(uppermost[rows, columns] == number + 1)))
            if not any(shown):
                continue
            found.append(Sighting(number, *_pose(ends, to_picture), corner.on_right, *shown))
        return found

    def _cover(self, thing: Image.Image, at: tuple[int, int], owner: int) -> None:
        opacity = np.asarray(thing.getchannel("A"))
        shadow = cv2.GaussianBlur(opacity, (0, 0), self._shadow_softness)
        shadow = cv2.convertScaleAbs(shadow, alpha=self._shadow_depth)
        fallen = (at[0] + self._shadow_offset[0], at[1] + self._shadow_offset[1])
        self.picture.paste((0, 0, 0), fallen, Image.fromarray(shadow))
        self.picture.paste(thing, at, thing)
        self._uppermost.paste(owner, at, Image.fromarray(opacity > 127))


def _pose(ends: Floats, to_picture: Floats) -> tuple[float, float, float, float, float, float]:
    """How the index with these ends on its card looks in the picture, as a Sighting gives it."""
    half = np.array([ends[1, 1] - ends[0, 1], 0]) / 2
    sides = ends.mean(axis=0) + np.array([-half, half])
    top, bottom, left, right = (
        complex(*at) for at in project(to_picture, np.vstack([ends, sides]))
    )
    middle, level = (top + bottom) / 2, (bottom - top) / 1j
    across = (right - left) / level
    return middle.real, middle.imag, *cmath.polar(level), math.log(across.real), across.imag


def _finger(skin: Colour, width: int, chance: Chance) -> Image.Image:
    length = width * 4
    roundness = 1 - 0.35 * np.linspace(-1, 1, width)[None, :, None] ** 2
    flesh = np.broadcast_to(roundness * skin, (length, width, 3)).astype(np.uint8)
    finger = Image.fromarray(flesh)
    nail = chance.colour() if chance.happens(0.2) else chance.near((230, 185, 175), 10)
    box = (width * 0.22, width * 0.1, width * 0.78, width * 0.8)
    ImageDraw.Draw(finger).rounded_rectangle(box, width // 4, fill=nail)
    outline = Image.new("L", finger.size)
    ImageDraw.Draw(outline).rounded_rectangle((1, 1, width - 2, length), width // 2 - 2, fill=255)
    finger.putalpha(outline.filter(ImageFilter.BoxBlur(0.7)))
    return finger
