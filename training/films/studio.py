"""A table, a deck and a camera. Lengths on the table are in card heights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from training.cards import Card
from training.scenes import art
from training.scenes.chance import Chance, Floats, Pixels
from training.scenes.designs import ENGLISH, Design
from training.scenes.faces import Face, Press
from training.scenes.layouts import project, shift, stretch, turn
from training.scenes.stage import Stage
from training.scenes.surfaces import back_pattern, clouds, surface

SIZE = (1280, 720)
_FOCAL_LENGTH = 0.77 * SIZE[0]  # a field 66° wide, as a phone's main camera has
_TABLE, _CLOTH_PIXELS = 12, 1500
_LIGHT_CELLS = (64, 36)


@dataclass(frozen=True)
class Lying:
    """A card with its middle at `place`, which is x + yj. None is a card that is face down."""

    card: Card | None
    place: complex
    angle: float


@dataclass(frozen=True)
class Hand:
    tip: complex
    seat: complex


class Studio:
    def __init__(self, chance: Chance, tilt: float) -> None:
        """The camera is `tilt` degrees from overhead."""
        self.chance = chance
        self.design = replace(Design.random(chance, art.public_domain()), language=ENGLISH)
        self._press = Press(self.design, 340, chance)
        self._faces: dict[Card | None, Face] = {None: self._press.back(back_pattern(chance))}
        self._cloth = np.asarray(surface((_CLOTH_PIXELS, _CLOTH_PIXELS), chance))
        self._skin = chance.choice([(235, 190, 165), (175, 120, 90), (90, 60, 42)])
        self._sleeve = chance.colour()
        self._blur = chance.uniform(0.4, 1)
        self._grain = chance.uniform(1.5, 4)
        self._tilt = math.radians(tilt)
        self._side = chance.uniform(0, math.tau)
        # Far enough to see a long row, which needs more room if it leads away from the camera.
        self._distance = chance.uniform(4.1, 4.6) + abs(math.sin(self._side)) * math.cos(self._tilt)
        self.knock()
        self.change_light()

    def knock(self) -> None:
        """Point the camera a little differently."""
        off_centre = shift(self.chance.uniform(-0.3, 0.3), self.chance.uniform(-0.35, 0))
        sin, cos = math.sin(self._tilt), math.cos(self._tilt)
        lens = np.array([[1, 0, 0], [0, cos, 0], [0, -sin, self._distance]])
        film = shift(SIZE[0] / 2, SIZE[1] / 2) @ stretch(_FOCAL_LENGTH, _FOCAL_LENGTH)
        roll = turn(self.chance.gauss(0, 0.04))
        self._view = film @ roll @ lens @ off_centre @ turn(self._side)
        scale = _TABLE / _CLOTH_PIXELS
        cloth = self._view @ shift(-_TABLE / 2, -_TABLE / 2) @ stretch(scale, scale)
        self._bare = cv2.warpPerspective(self._cloth, cloth, SIZE, borderValue=(60, 55, 50))

    def change_light(self) -> None:
        """Another lamp: its strength, its warmth, the shadows that it casts, and its glare."""
        chance = self.chance
        shadows = np.tanh(clouds(_LIGHT_CELLS, (3, 3), chance) * 4) / 2 + 0.5
        shade = (1 - shadows * chance.uniform(0, 0.4)) * chance.uniform(0.55, 1.05)
        warmth = chance.gauss(0, 0.08)
        patches = np.tanh(clouds(_LIGHT_CELLS, (4, 3), chance) * 1.5 - 1) / 2 + 0.5
        glare = patches[..., None] * chance.uniform(0, 0.45)
        light = shade[..., None] * np.exp([warmth, 0, -warmth]) * (1 - glare)
        self._light = cv2.resize(light.astype(np.float32), SIZE)
        self._glare = cv2.resize(np.dstack([glare * 255] * 3).astype(np.float32), SIZE)

    def lay(self, cards: Sequence[Lying], on: Pixels | None = None) -> Pixels:
        """The cards, lowest first, on the bare table or on an earlier picture."""
        picture = Image.fromarray(self._bare if on is None else on)
        for lying in cards:
            if lying.card not in self._faces and lying.card:
                self._faces[lying.card] = self._press.face(lying.card)
            # A card's tone and shadow must be the same in every frame.
            stage = Stage(picture, 40, Chance(f"{lying.card} {self._blur}"))
            place = shift(lying.place.real, lying.place.imag) @ turn(lying.angle)
            to_picture = self._view @ place @ shift(-self.design.width / 2, -0.5)
            stage.lay(0, self._faces[lying.card], to_picture)
        return np.asarray(picture)

    def reach(self, hand: Hand, over: Pixels) -> Pixels:
        """An arm from its seat, with its shadow."""
        back = (hand.seat - hand.tip) / abs(hand.seat - hand.tip)
        palm, wrist = hand.tip + back * 0.9, hand.tip + back * 1.5
        fingers = [
            (palm + back * 1j * at * 0.8, hand.tip + back * (1j * at + abs(at) * 0.6), 0.2)
            for at in (-0.45, -0.22, 0, 0.22, 0.45)
        ]
        parts = [(self._stroke(*part), self._skin) for part in [(palm, wrist, 0.85), *fingers]]
        parts.append((self._stroke(wrist + back * 0.5, wrist + back * 4, 0.8), self._sleeve))
        parts = [(outline, colour) for outline, colour in parts if len(outline)]
        shadow = over.copy()
        for outline, _ in parts:
            cv2.fillConvexPoly(shadow, outline + 25, (0, 0, 0), cv2.LINE_AA)
        picture = cv2.addWeighted(over, 0.75, shadow, 0.25, 0)
        for outline, colour in parts:
            cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA)
        return np.asarray(picture)

    def shoot(self, scene: Pixels) -> bytes:
        """One frame, as a JPEG."""
        soft = cv2.GaussianBlur(scene, (0, 0), self._blur)
        grain = self.chance.noise(SIZE[1], SIZE[0], 1) * self._grain
        frame = (soft * self._light + self._glare + grain).clip(0, 255).astype(np.uint8)
        swapped = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
        return cv2.imencode(".jpg", swapped, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()

    def _stroke(self, start: complex, end: complex, width: float) -> Floats:
        """The outline, in pixels, of a thick line with round ends."""
        ring = np.exp(1j * np.linspace(0, math.tau, 16)) * width / 2
        points = np.concatenate([start + ring, end + ring])
        points = np.column_stack([points.real, points.imag])
        is_before_the_lens = points @ self._view[2, :2] + self._view[2, 2] > 0.3
        pixels = project(self._view, points[is_before_the_lens])
        return np.asarray(cv2.convexHull(pixels.astype(np.int32))) if len(pixels) else pixels
