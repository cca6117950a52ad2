"""Labelled photos of what the real ones lack, for the benchmark. No net learns from their seeds."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from training import samples
from training.cards import JOKER, RANKS, SUITS, Card
from training.scenes import art, layouts
from training.scenes.chance import Chance, Floats
from training.scenes.designs import Design
from training.scenes.faces import Face, Press
from training.scenes.layouts import project, shift, stretch, turn
from training.scenes.optics import photograph
from training.scenes.stage import Stage
from training.scenes.surfaces import back_pattern, litter, surface

_PHOTOS_OF_A_KIND = 40
_SIZE = (1400, 1050)
_DECK = [Card(rank, suit) for rank in RANKS for suit in SUITS]
# Aisleriot's decks whose indices are in Latin letters. No index of theirs is learnt from.
_READY_MADE = [
    *["ancient_french", "anglo", "anglo_modern", "anglo_poker", "atlasnye", "berlin", "dondorf"],
    *["lattmann", "neoclassical", "orell", "plastic", "rheinland", "simplistic", "tigullio"],
]


@dataclass(frozen=True)
class Kind:
    jumbo: bool = False
    jokers: int = 0
    twins: int = 0
    held: bool = False
    ready_made: bool = False
    face_down: bool = False
    mirrored: bool = False
    tilts: tuple[float, float] = (0, 40)  # degrees from overhead


_KINDS = {
    "jumbo": Kind(jumbo=True),
    "jokers": Kind(jokers=2),
    "two-decks": Kind(twins=2),
    "in-a-hand": Kind(held=True),
    "steep": Kind(tilts=(50, 62)),
    "mirrored": Kind(mirrored=True),
    "other-decks": Kind(ready_made=True),
    "backs-and-clutter": Kind(face_down=True),
}


def write_all(folder: Path) -> None:
    """Write a folder of each kind, with its truth.json."""
    for name, kind in _KINDS.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        truth = {}
        for number in range(_PHOTOS_OF_A_KIND):
            chance = Chance(f"exam {name} {number}")
            while not (taken := _photo(kind, chance)):
                pass
            picture, truth[f"{number}.jpg"] = taken
            samples.save(picture, folder / name / f"{number}.jpg")
        samples.write_truth(truth, folder / name)


def _photo(kind: Kind, chance: Chance) -> tuple[Image.Image, list[Card]] | None:
    """A photo and the cards that show in it, unless it fell out that one can't be read."""
    design = Design.random(chance, art.everything(), jumbo=kind.jumbo or kind.ready_made)
    cards = _deal(kind, chance)
    layout = chance.choice([layouts.fan, layouts.row, layouts.spread])
    if kind.held:
        layout = layouts.hand
    places = layout(len(cards), design, chance, neat=kind.ready_made)
    slant = _slant(places, math.radians(chance.uniform(*kind.tilts)), chance)
    view = samples.framing([slant @ place for place in places], design, _SIZE)
    card_height = float(view[0, 0])
    unit = card_height * (0.16 if kind.ready_made else design.index_height)
    background = surface(_SIZE, chance)
    litter(background, 25 if kind.face_down else 4, unit, chance)
    stage = Stage(background, unit, chance)
    faces = _faces(kind, cards, Press(design, round(card_height * 1.35), chance), chance)
    for number, (face, place) in enumerate(zip(faces, places, strict=True)):
        stage.lay(number, face, view @ slant @ place)
    if kind.held:
        stage.thumb(view @ slant @ places[len(places) // 2])
    readable = {seen.card for seen in stage.sightings() if seen.readable}
    if any(face.corners and number not in readable for number, face in enumerate(faces)):
        return None
    picture = photograph(np.asarray(stage.picture), unit, chance, harshness=0.7)
    if kind.mirrored:
        picture = picture[:, ::-1]
    return Image.fromarray(picture), [] if kind.face_down else cards


def _deal(kind: Kind, chance: Chance) -> list[Card]:
    cards = chance.sample(_DECK, chance.randint(5, 13) - kind.jokers - kind.twins)
    cards += cards[: kind.twins] + [Card(JOKER)] * kind.jokers
    chance.shuffle(cards)
    return cards


def _faces(kind: Kind, cards: list[Card], press: Press, chance: Chance) -> list[Face]:
    if kind.face_down:
        return [press.back(chance.choice([back_pattern(chance), *press.design.art.backs]))] * len(
            cards
        )
    if kind.ready_made:
        deck = chance.choice(_READY_MADE)
        return [press.copy(art.ready_made(deck, card)) for card in cards]
    return [press.face(card) for card in cards]


def _slant(places: list[Floats], tilt: float, chance: Chance) -> Floats:
    """The table as a phone sees it from a seat: the far cards are smaller, and all are shorter."""
    points = np.concatenate([project(place, np.array([(0, 0), (0.7, 1)])) for place in places])
    perspective = np.eye(3)
    perspective[2, 1] = -math.sin(tilt) / (1 + np.ptp(points, axis=0).max())
    x, y = points.mean(axis=0)
    return stretch(1, math.cos(tilt)) @ perspective @ turn(chance.gauss(0, 0.25)) @ shift(-x, -y)
