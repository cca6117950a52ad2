"""Whole photos of chosen cards, for tests and documents. No net learns from their seeds."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from training.cards import Card
from training.films.studio import Lying, Studio
from training.scenes import art, layouts
from training.scenes.chance import Chance, Floats
from training.scenes.designs import ENGLISH, Design
from training.scenes.faces import Press
from training.scenes.layouts import project, shift, stretch, turn
from training.scenes.optics import photograph
from training.scenes.stage import Stage
from training.scenes.surfaces import back_pattern, litter, surface

WIDTH = 1000
LAYOUTS = {"fan": layouts.fan, "hand": layouts.fan, "row": layouts.row, "spread": layouts.spread}

_TWELVE = "As 7h Kc 3d Ts Qh 5c 9d 2s Jd 8c 6h"
# Each file's cards, layout and seed.
_READABLE = {
    "fan.jpg": (_TWELVE, "fan", 1),
    "spread.jpg": ("9s 4h Qd 6c Ah Tc Ks 2d", "spread", 2),
    "hand.jpg": ("4s 9h Jc 6d Kh", "hand", 3),
    "two-decks.jpg": ("7h 7h Qs 3c Qs", "spread", 4),
    "two-decks-fan.jpg": ("8d 5s 5s Kh 8d", "fan", 5),
    "joker.jpg": ("5d Joker Js 8h", "spread", 6),
    # A whole deck but for four characters: Q, K, J and A.
    "picks-1.jpg": ("4h 5h Jh Qd 3s 9c Js Kc 8s 6d 9h 3c", "fan", 11),
    "picks-2.jpg": ("Kd 9s 4d Ac 4s Th Qh 8d Tc 6c 8h 6h", "fan", 11),
    "picks-3.jpg": ("As Ks 3h Td 7c Jd 7h 5d 7s 9d 4c 2s", "fan", 11),
    "picks-4.jpg": ("5c Ts Qc Ah 2h 2d 3d 8c 7d 2c 6s 5s", "fan", 11),
}
# A camera's frames from low down. The seed chooses the deck, and the side that the camera is on.
_SLANTED = {f"slanted-{seed}.jpg": seed for seed in (1, 2, 3)}
_SLANTED_CARDS = "3s 9h Kd 6c 2h"
_TILT = 55


def draw(
    cards: list[Card], layout: str, seed: int, width: int = WIDTH, face_down: bool = False
) -> Image.Image:
    """A photo in which every card can be read. A seed always gives the same deck and table."""
    chance = Chance(f"sample {seed}")
    design = replace(Design.random(chance, art.public_domain()), language=ENGLISH)
    size = (width, width * 3 // 4)
    background = surface(size, chance)
    places = LAYOUTS[layout](len(cards), design, chance, neat=True)
    places = [turn(0.05) @ place for place in places]
    view = framing(places, design, size)
    card_height = float(view[0, 0])
    unit = card_height * design.index_height
    litter(background, 25 if face_down else 0, unit, chance)
    stage = Stage(background, unit, chance)
    press = Press(design, round(card_height * 1.35), chance)
    back = press.back(back_pattern(chance))
    for number, (card, place) in enumerate(zip(cards, places, strict=True)):
        stage.lay(number, back if face_down else press.face(card), view @ place)
    if layout == "hand":
        x, y = project(view @ places[-1], np.array([[0.2, 0.68]]))[0]
        stage.finger((x, y), -0.4, card_height * 0.22)
    return Image.fromarray(photograph(np.asarray(stage.picture), unit, chance, harshness=0.3))


def _slanted(cards: list[Card], seed: int) -> Image.Image:
    studio = Studio(Chance(f"sample {seed}"), _TILT)
    row = [Lying(card, (at - len(cards) // 2) * 0.75, 0) for at, card in enumerate(cards)]
    return Image.open(io.BytesIO(studio.shoot(studio.lay(row))))


def save(picture: Image.Image, file: Path) -> None:
    picture.save(file, quality=70, optimize=True)


def write_all(folder: Path) -> None:
    """Write the tests' scenes, and truth.json with the cards that can be read in each."""
    pictures = {
        name: draw(_cards(cards), layout, seed) for name, (cards, layout, seed) in _READABLE.items()
    }
    truth = {name: _cards(cards) for name, (cards, _, _) in _READABLE.items()}
    for name, seed in _SLANTED.items():
        truth[name] = _cards(_SLANTED_CARDS)
        pictures[name] = _slanted(truth[name], seed)
    pictures["backs.jpg"] = draw(_cards("2s 3s 4s"), "row", 7, face_down=True)
    pictures["dark.jpg"] = ImageEnhance.Brightness(pictures["fan.jpg"]).enhance(0.04)
    pictures["blurred.jpg"] = pictures["fan.jpg"].filter(ImageFilter.GaussianBlur(14))
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        save(picture, folder / name)
    write_truth({name: truth.get(name, []) for name in pictures}, folder)


def write_truth(truth: dict[str, list[Card]], folder: Path) -> None:
    lines = [f'  "{name}": {json.dumps(cards, default=str)}' for name, cards in truth.items()]
    (folder / "truth.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _cards(text: str) -> list[Card]:
    return [Card.parse(word) for word in text.split()]


def framing(places: list[Floats], design: Design, size: tuple[int, int]) -> Floats:
    """From the table to a picture that holds all the cards, with a margin."""
    corners = np.array([(0, 0), (design.width, 0), (design.width, 1), (0, 1)])
    points = np.concatenate([project(place, corners) for place in places])
    least, most = points.min(axis=0), points.max(axis=0)
    scale = min(size / (most - least + 0.4))
    x, y = (least + most) / 2
    return shift(size[0] / 2, size[1] / 2) @ stretch(scale, scale) @ shift(-x, -y)
