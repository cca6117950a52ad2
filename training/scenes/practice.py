"""The scenes that the nets learn from: small windows on cards, as varied as can be."""

import math
from dataclasses import dataclass

import numpy as np

from training.cards import JOKER, RANKS, SUITS, Card
from training.scenes import art, layouts
from training.scenes.chance import Chance, Floats, Pixels
from training.scenes.designs import Design
from training.scenes.faces import Press
from training.scenes.layouts import project, shift, stretch, turn
from training.scenes.optics import photograph, smear, stream
from training.scenes.stage import Sighting, Stage
from training.scenes.surfaces import back_pattern, litter, surface

SIDE = 192

# Courts come more often, since they have more signs to learn and busier surroundings. So do 3s and
# jokers, which differ most from deck to deck.
_RANKS = [*RANKS, *"JQKJQA3", JOKER, JOKER, JOKER]
# Each layout, how often it comes, and the most cards that it has.
_LAYOUTS = [
    (layouts.fan, 2, 11),
    (layouts.hand, 2, 11),
    (layouts.row, 2, 8),
    (layouts.spread, 2.5, 6),
    (layouts.heap, 1.5, 6),
]


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    design: Design
    cards: list[Card]
    sightings: list[Sighting]


def scene(seed: str) -> Scene:
    chance = Chance(seed)
    design = Design.random(chance, art.everything(), jumbo=chance.happens(0.25))
    unit = chance.scale(16, 44)
    background = surface((SIDE, SIDE), chance)
    has_cards = chance.happens(0.8)
    litter(background, chance.choice([0, 0, 0, 1, 2] if has_cards else [0, 3, 6]), unit, chance)
    stage = Stage(background, unit, chance)
    cards = _deal(stage, design, chance) if has_cards else []
    for _ in range(chance.choice([0, 0, 0, 0, 0, 1, 2])):
        tip = (chance.uniform(0, SIDE), chance.uniform(0, SIDE))
        stage.finger(tip, chance.uniform(0, math.tau), unit * chance.uniform(0.9, 1.5))
    picture, sightings = np.asarray(stage.picture), stage.sightings()
    harshness = 1.0
    if chance.happens(0.04):
        # Nothing can be read here, so nothing may pass for an index.
        picture, sightings = smear(picture, unit * chance.uniform(0.3, 0.8), chance), []
    elif chance.happens(0.1):
        picture, harshness = smear(picture, unit * chance.uniform(0.04, 0.12), chance), 0.6
    picture = photograph(picture, unit, chance, harshness)
    if chance.happens(0.12):
        picture = stream(picture, chance)
    return Scene(picture, design, cards, sightings)


def _deal(stage: Stage, design: Design, chance: Chance) -> list[Card]:
    layout, _, most = chance.choices(_LAYOUTS, [weight for _, weight, _ in _LAYOUTS])[0]
    places = layout(chance.randint(most // 2, most), design, chance)
    card_height = stage.unit / design.index_height
    view = _view(_point_of_interest(places, design, chance), card_height, chance)
    press = Press(design, round(card_height * 1.35), chance)
    share_of_backs = chance.choices([0, 0.3, 1], [88, 7, 5])[0]
    cards = [_any_card(chance) for _ in places]
    for number, (card, place) in enumerate(zip(cards, places, strict=True)):
        if stage.bounds(design.width, view @ place) is None:
            continue
        if chance.happens(share_of_backs):
            face = press.back(chance.choice([back_pattern(chance), *design.art.backs]))
        else:
            face = press.face(card)
        stage.lay(number, face, view @ place)
    if layout is layouts.hand:
        stage.thumb(view @ places[len(places) // 2])
    return cards


def _any_card(chance: Chance) -> Card:
    rank = chance.choice(_RANKS)
    return Card(rank, None if rank == JOKER else chance.choice(SUITS))


def _point_of_interest(places: list[Floats], design: Design, chance: Chance) -> Floats:
    middle = places[len(places) // 2]
    if chance.happens(0.65):
        return project(middle, np.array([[chance.gauss(0.05, 0.07), chance.gauss(0.17, 0.1)]]))[0]
    anywhere = np.array([[chance.uniform(0, design.width), chance.random()]])
    return project(places[-1], anywhere)[0]


def _view(centre: Floats, card_height: float, chance: Chance) -> Floats:
    """From the table to the picture, for a phone held up to 67° from overhead."""
    squash = math.sqrt(chance.uniform(0.39, 1) if chance.happens(0.62) else 1)
    perspective = np.eye(3)
    perspective[2, 1] = chance.uniform(-0.12, 0.12)
    return (
        shift(SIDE / 2, SIDE / 2)
        @ turn(chance.uniform(0, math.tau))
        @ stretch(card_height / squash, card_height * squash)
        @ perspective
        @ turn(chance.uniform(0, math.tau))
        @ shift(-centre[0], -centre[1])
    )
